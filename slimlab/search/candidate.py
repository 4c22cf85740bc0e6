"""A model that the search may build, described by the way to it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Self

from slimlab.metrics.prices import Prices
from slimlab.recipe.plan import VariantPlan
from slimlab.recipe.source import Start
from slimlab.recipe.stage_lists import StageBuilder
from slimlab.search.moves import Finish, Int8, Move, MoveContext
from slimlab.stages.base import Stage


@dataclass(frozen=True)
class Candidate:
    """A first model, the moves that change it, and the way in which it becomes a file.

    Candidates that begin alike share the cached stages of that beginning.

    Example:
        halved = Candidate(dense_start).then(Cut({"macs": 0.5})).then(FineTune(epochs=20))
    """

    start: Start
    moves: tuple[Move, ...] = ()
    finish: Finish = field(default_factory=Int8)

    def then(self, move: Move) -> Self:
        """The candidate that is one move further on."""
        return replace(self, moves=(*self.moves, move))

    def finished_by(self, finish: Finish) -> Self:
        """The same model, made into a file in another way."""
        return replace(self, finish=finish)

    def plan(self, name: str, builder: StageBuilder, prices: Callable[[], Prices]) -> VariantPlan:
        """The variant that builds it. `builder` brings the user's changes to the stages."""
        stages: list[Stage] = [self.start.stage]
        for number, move in enumerate(self.moves, start=1):
            stages += move.stages(MoveContext(builder, prices, number))
        stages += self.finish.stages(MoveContext(builder, prices, len(self.moves) + 1))
        return VariantPlan(name, self.start.setting, stages)
