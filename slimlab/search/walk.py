"""The walk that `compress` takes from a dense model to the best one within a budget."""

from dataclasses import dataclass
from typing import Protocol

from slimlab.results.budget import Budget, Cost, Point
from slimlab.search.candidate import Candidate
from slimlab.search.moves import Cut, Distill, FineTune, Resize
from slimlab.search.options import SearchOptions
from slimlab.search.step_size import CutSize, smaller_image_size

HOPELESS_MISS = 0.02  # AP50 missing that longer training will not bring back
LONGER_TRAINING = 3  # times the usual epochs
QUANTIZATION_NOISE = 0.002  # AP50 lost to quantization that is not worth recovering
TEACHABLE_GAP = 0.01  # AP50-95 behind the dense model, from which a teacher helps
LIMIT_AIM = 0.97  # a cut aims at this share of a limit, because prices are estimates
MAX_CUTS_PER_STEP = 4


class Evaluator(Protocol):
    """What the walk can learn about a candidate."""

    def measure(self, candidate: Candidate) -> Point:
        """Builds and measures its file, which may then become the answer."""

    def measure_trial(self, candidate: Candidate) -> Point:
        """Builds a file only to see its size, MACs and latency."""

    def recover(self, candidate: Candidate, point: Point) -> Point:
        """Measures the candidate that gave `point` again, with less lost to quantization."""

    def latency_floor(self, candidate: Candidate) -> float:
        """The share of its latency that it keeps when every layer is as narrow as it can be."""


@dataclass
class Measured:
    """A candidate and its figures."""

    candidate: Candidate
    point: Point
    latency_floor: float | None = None  # None until a cut needs it


@dataclass(frozen=True)
class Walk:
    """Decides what to try next. The evaluator keeps what was measured, and the answer is chosen from that."""

    budget: Budget
    options: SearchOptions
    epochs: int  # of fine-tuning after a step
    evaluator: Evaluator

    def run(self, dense_candidate: Candidate) -> None:
        """Steps down from the dense model, and gives the last model that held its AP a teacher."""
        dense = self._measure(dense_candidate)
        last = self._descend(dense)
        # A teacher doubles the cost of a step, and helps only a student that is behind it in AP50-95.
        if last.point.val_ap < dense.point.val_ap - TEACHABLE_GAP:
            self._measure(last.candidate.then(Distill(self.epochs)))

    def _descend(self, dense: Measured) -> Measured:
        """Each step starts from the last model that held its AP. Returns that model."""
        current = dense
        cut_size = CutSize()
        min_image_size = self.options.min_image_size

        for step_index in range(self.options.max_steps):
            if self._needs_no_more_cuts(current.point):
                break

            # Make the model cheaper: by a smaller input at every other step, and otherwise by a cut.
            next_image_size = smaller_image_size(current.point.image_size, min_image_size)
            if next_image_size and step_index % 2 == 1:
                cut = None
                candidate = current.candidate.then(Resize(next_image_size, self.epochs))
            else:
                cut = self._cut(current, cut_size.share)
                is_at_narrowest = cut.point.macs >= current.point.macs
                if is_at_narrowest and next_image_size:
                    continue
                if is_at_narrowest:
                    break
                if cut.point.macs == cut_size.failed_macs:
                    cut_size.soften()  # channels go in blocks, so a gentler cut can be the same one
                    continue
                candidate = cut.candidate.then(FineTune(self.epochs))

            # Keep it if it holds its AP, and otherwise ask for less.
            trained = self._measure_with_second_chance(candidate)
            ap_margin = self.budget.ap_margin(trained.point)
            if ap_margin >= 0:
                current = trained
                cut_size.after_success(ap_margin)
            elif cut is None:
                min_image_size = None  # the input is as small as it may get
            else:
                cut_size.after_failure(trained.point.macs)
                is_out_of_patience = current is not dense and cut_size.failures >= self.options.patience
                if is_out_of_patience or cut_size.is_too_gentle:
                    break
        return current

    def _needs_no_more_cuts(self, point: Point) -> bool:
        """Without a limit on AP the most accurate model wins, so the first that fits is the last."""
        return self.budget.max_ap_drop is None and self.budget.allows(point)

    def _cut(self, model: Measured, removable_share: float) -> Measured:
        """Cuts until the file is within the limits on its costs, which shows before any fine-tuning."""
        keep = self._shares_for_limits(model.point)
        limit_share = keep.get("latency", 1)
        if self.budget.max_ap_drop is not None and removable_share < limit_share:
            keep["latency"] = min(self._latency_share(model, removable_share), limit_share)

        for _ in range(MAX_CUTS_PER_STEP):
            rounded = {cost: float(f"{share:.3g}") for cost, share in keep.items()}
            candidate = model.candidate.then(Cut(rounded))
            macs_before = model.point.macs
            model = Measured(candidate, self.evaluator.measure_trial(candidate))
            keep = self._shares_for_limits(model.point)
            if not keep or model.point.macs >= macs_before:
                break
        return model

    def _shares_for_limits(self, point: Point) -> dict[Cost, float]:
        return {cost: LIMIT_AIM * share for cost, share in self.budget.shares_to_fit(point).items()}

    def _latency_share(self, model: Measured, removable_share: float) -> float:
        """The share of its whole latency that is left with `removable_share` of what pruning can remove.

        With a share of the whole, the last channels above the floor would go for next to no gain.
        """
        if model.latency_floor is None:
            model.latency_floor = self.evaluator.latency_floor(model.candidate)
        return removable_share + (1 - removable_share) * model.latency_floor

    def _measure_with_second_chance(self, candidate: Candidate) -> Measured:
        """A model that misses its AP narrowly trains for longer, and so does the walk's last model."""
        measured = self._measure(candidate)
        misses_narrowly = -HOPELESS_MISS < self.budget.ap_margin(measured.point) < 0
        if misses_narrowly or self._needs_no_more_cuts(measured.point):
            return self._measure(candidate.then(FineTune(LONGER_TRAINING * self.epochs)))
        return measured

    def _measure(self, candidate: Candidate) -> Measured:
        """A model that misses its AP only through quantization gets the chance to recover from that."""
        point = self.evaluator.measure(candidate)
        quantization_loss = point.float_ap50 - point.val_ap50
        missing_ap = -self.budget.ap_margin(point)
        if 0 < missing_ap <= quantization_loss and quantization_loss > QUANTIZATION_NOISE:
            recovered = self.evaluator.recover(candidate, point)
            if recovered.val_ap50 > point.val_ap50:
                point = recovered
        return Measured(candidate, point)
