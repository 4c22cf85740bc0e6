"""The rounds of `shrink`: how far each one cuts, and where an interrupted run goes on."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel, ValidationError

from slimlab.core.errors import InputError
from slimlab.core.files import file_digest, read_json, write_json
from slimlab.metrics.prices import Prices

if TYPE_CHECKING:
    from slimlab.models.detector import Detector

Costs = dict[str, float]  # of one model, by kind: latency, macs and bytes
Limit = tuple[Prices, float]  # the most that a model may cost at those prices


@dataclass(frozen=True)
class CostGoals:
    """What the model is to cost in the end, and the way there."""

    prices: dict[str, Prices]  # of every kind
    start: Costs
    shares: dict[str, float]  # of `start`, to keep; only of the kinds that were asked for
    cut: float  # the share that a round takes

    def expected_rounds(self) -> float:
        """With the last one, which only trains."""
        return 1 + math.log(min(self.shares.values()), 1 - self.cut)

    def next_limits(self, now: Costs) -> list[Limit]:
        """For each kind that still costs too much, one cut less, or the goal if that is nearer."""
        limits = []
        for kind in self._exceeded(now):
            after_one_cut = (1 - self.cut) * now[kind]
            limits.append((self.prices[kind], max(self._goal(kind), after_one_cut)))
        return limits

    def share_done(self, now: Costs) -> float:
        """Of the cost that has to go, in the kind that is furthest behind."""
        shares_done = []
        for kind in self._exceeded(now):
            removed = 1 - now[kind] / self.start[kind]
            to_remove = 1 - self.shares[kind]
            shares_done.append(removed / (to_remove + 1e-9))
        return min(shares_done, default=1)

    def shares_achieved(self, now: Costs) -> dict[str, float]:
        return {kind: now[kind] / self.start[kind] for kind in self.shares}

    def _exceeded(self, now: Costs) -> list[str]:
        return [kind for kind in self.shares if now[kind] > self._goal(kind)]

    def _goal(self, kind: str) -> float:
        return self.shares[kind] * self.start[kind]


def costs_of(model: "Detector", prices: dict[str, Prices]) -> Costs:
    """What the model's convolutions cost, at each kind of prices."""
    from slimlab.compression.cost_model import conv_shapes, price

    shapes = conv_shapes(model)
    return {kind: price(shapes, own_prices) for kind, own_prices in prices.items()}


class _SavedState(BaseModel):
    rounds: int
    digest: str  # of the checkpoint after that many


class SavedRounds:
    """The model after the last finished round, in scratch files of the stage's folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._state_file = folder / ".rounds.json"
        self.count = self._count_intact()

    def load(self) -> "Detector":
        from slimlab.checkpoint.file import load_checkpoint

        return load_checkpoint(self._checkpoint(self.count))

    def add(self, model: "Detector") -> None:
        """The round before is removed last, so that a kill at any point leaves one to go on from."""
        from slimlab.checkpoint.file import save_checkpoint

        self.count += 1
        checkpoint = self._checkpoint(self.count)
        save_checkpoint(model, checkpoint)
        state = _SavedState(rounds=self.count, digest=file_digest(checkpoint))
        write_json(self._state_file, state.model_dump())
        self._checkpoint(self.count - 1).unlink(missing_ok=True)

    def _count_intact(self) -> int:
        try:
            state = _SavedState.model_validate(read_json(self._state_file))
            is_intact = file_digest(self._checkpoint(state.rounds)) == state.digest
        except (InputError, OSError, ValidationError):
            return 0
        return state.rounds if is_intact else 0

    def _checkpoint(self, rounds: int) -> Path:
        return self._folder / f".{rounds}.safetensors"
