"""The walk that `compress` takes from a dense model to the best one within a budget."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from slimlab.core.options import Options
from slimlab.results.budget import Budget, Point

Steps = tuple[dict[str, Any], ...]  # as a recipe writes them, from after the dense model to before `finish`

FIRST_SHARE, BOLD_SHARE, USUAL_SHARE, GENTLEST_SHARE = 0.2, 0.55, 0.72, 0.9  # of the latency that can go
BOLD_MARGIN = 0.015  # AP50 to spare that allows a bold step
HOPELESS = 0.02  # AP50 missing that longer training will not bring back
QUANTIZATION_NOISE = 0.002
TEACHABLE = 0.01
LONGER = 3
AIM = 0.97  # of a limit, because prices are estimates
MAX_AIMS = 4
SIZE_SHARE = 0.8  # of the input's side, that a step keeps


class SearchOptions(Options):
    epochs: int | None = Field(None, ge=1)  # of fine-tuning after a step; None follows the data
    max_steps: int = Field(8, ge=1, le=100)
    patience: int = Field(2, ge=1)  # failed steps before it stops, once one has held
    min_image_size: int | None = Field(None, ge=64)  # None leaves the input size alone
    controls: bool = False


@dataclass
class Walk:
    """Steps down from the last model that held its AP: a long step first, shorter ones after a failure."""

    budget: Budget
    options: SearchOptions
    epochs: int
    measure: Callable[[Steps, bool], Point]  # builds the INT8 file; True puts it on the curve
    rescue: Callable[[Steps], Point]  # the same, for a model that loses too much to quantization
    floor: Callable[[Steps], float]  # the share of its latency that a model keeps at its very narrowest

    def run(self) -> None:
        dense = self._quantized(())
        steps, last = self._descend(dense)
        # A teacher doubles the cost of a step, and helps only a student that is behind it in AP50-95.
        if last.val_ap < dense.val_ap - TEACHABLE:
            self._quantized((*steps, self._finetune(steps, self.epochs, distill=1)))

    def _descend(self, good: Point) -> tuple[Steps, Point]:
        """Returns the last model that held its AP, and the way to it."""
        budget, steps = self.budget, Steps()
        share, failures, may_resize, failed_macs = FIRST_SHARE, 0, True, None
        for number in range(self.options.max_steps):
            if budget.max_ap_drop is None and not budget.shares(good):
                break
            smaller = self._smaller_side(good.image_size) if may_resize else None
            if resizing := smaller and number % 2 == 1:
                tried = (*steps, self._finetune(steps, self.epochs, image_size=smaller))
            else:
                # Near the floor, the last cheap channels would go for next to no gain.
                aim = None if budget.max_ap_drop is None else share + (1 - share) * self.floor(steps)
                tried, cut = self._shrink(steps, good, aim)
                if cut.macs >= good.macs:  # every layer is as narrow as it can be
                    if smaller:
                        continue
                    break
                if cut.macs == failed_macs:  # channels go in blocks, so a gentler step can be the same one
                    share = math.sqrt(share)
                    continue
                tried = (*tried, self._finetune(tried, self.epochs))

            tried, point = self._settle(tried)
            if (margin := budget.ap_margin(point)) >= 0:
                steps, good = tried, point
                usual = BOLD_SHARE if margin >= BOLD_MARGIN else USUAL_SHARE
                share = max(usual, share) if failures else usual
            elif resizing:
                may_resize = False
            else:
                share, failures, failed_macs = math.sqrt(share), failures + 1, point.macs
                if (steps and failures >= self.options.patience) or share > GENTLEST_SHARE:
                    break
        return steps, good

    def _smaller_side(self, side: int) -> int | None:
        """The next input size to try, if the user allows one."""
        least = 32 * math.ceil((self.options.min_image_size or side) / 32)
        return max(least, min(side - 32, 32 * round(side * SIZE_SHARE / 32))) if least < side else None

    def _shrink(self, steps: Steps, point: Point, latency_share: float | None) -> tuple[Steps, Point]:
        """Cuts until the file is within the limits, which shows before any fine-tuning."""
        shares = {kind: AIM * share for kind, share in self.budget.shares(point).items()}
        if latency_share:
            shares["latency"] = min(latency_share, shares.get("latency", 1))
        for _ in range(MAX_AIMS):
            rounded = {kind: float(f"{share:.3g}") for kind, share in shares.items()}
            steps = (*steps, {"shrink": rounded | {"shuffle": len(steps) + 1}})
            point, before = self.measure(steps, False), point
            shares = {kind: AIM * share for kind, share in self.budget.shares(point).items()}
            if not shares or point.macs >= before.macs:
                break
        return steps, point

    def _settle(self, steps: Steps) -> tuple[Steps, Point]:
        """Measures a model, and works on it where that may bring it within the budget."""
        budget = self.budget
        point = self._quantized(steps)
        is_last = budget.max_ap_drop is None and not budget.shares(point)
        if is_last or -HOPELESS < budget.ap_margin(point) < 0:
            steps = (*steps, self._finetune(steps, LONGER * self.epochs))
            point = self._quantized(steps)
        return steps, point

    def _quantized(self, steps: Steps) -> Point:
        point = self.measure(steps, True)
        lost = point.float_ap50 - point.val_ap50
        if -lost <= self.budget.ap_margin(point) < 0 and lost > QUANTIZATION_NOISE:
            return max(point, self.rescue(steps), key=lambda found: found.val_ap50)
        return point

    @staticmethod
    def _finetune(steps: Steps, epochs: int, **options: Any) -> dict[str, Any]:
        return {"finetune": {"epochs": epochs, "shuffle": len(steps) + 1, **options}}
