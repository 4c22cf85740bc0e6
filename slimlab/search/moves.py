"""What the search can do to a model. A move is a value that knows which stages carry it out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from slimlab.metrics.prices import Prices
from slimlab.recipe.stage_lists import AnyStage, StageBuilder
from slimlab.results.budget import Cost
from slimlab.stages.base import Stage
from slimlab.stages.export import Export
from slimlab.stages.finetune import Finetune
from slimlab.stages.fuse import Fuse
from slimlab.stages.qat import Qat
from slimlab.stages.quantize import Quantize
from slimlab.stages.shrink import Shrink
from slimlab.stages.tune import Tune


@dataclass(frozen=True)
class MoveContext:
    """What a move needs to make its stages."""

    builder: StageBuilder
    prices: Callable[[], Prices]  # of latency; the first call measures them
    number: int  # the move's place in its candidate, from 1

    def stage(self, stage_type: type[AnyStage], **options: Any) -> AnyStage:
        """A stage with these options, unless the user's `--set` gives others."""
        return self.builder.build(stage_type, **options)

    def training_stage(self, stage_type: type[AnyStage], **options: Any) -> AnyStage:
        """The same, for a stage that should see other batches than the moves before it."""
        return self.stage(stage_type, shuffle=self.number, **options)


class Move(ABC):
    """Takes a checkpoint and gives a checkpoint."""

    @abstractmethod
    def stages(self, context: MoveContext) -> list[Stage]: ...


@dataclass(frozen=True)
class Cut(Move):
    """Shrinks the model gradually, until each cost named in `keep` is down to that share."""

    keep: Mapping[Cost, float]

    def stages(self, context: MoveContext) -> list[Stage]:
        options: dict[str, Any] = dict(self.keep.items())
        if "latency" in self.keep:
            # As an option they get into the written recipe, which then prunes alike on any machine.
            options["prices"] = context.prices().model_dump(exclude_defaults=True)
        return [context.training_stage(Shrink, **options)]


@dataclass(frozen=True)
class FineTune(Move):
    """Trains on, to win back what a cut has lost."""

    epochs: int

    def stages(self, context: MoveContext) -> list[Stage]:
        return [context.training_stage(Finetune, epochs=self.epochs)]


@dataclass(frozen=True)
class Resize(Move):
    """Fine-tunes at another input size."""

    image_size: int
    epochs: int

    def stages(self, context: MoveContext) -> list[Stage]:
        return [context.training_stage(Finetune, epochs=self.epochs, image_size=self.image_size)]


@dataclass(frozen=True)
class Distill(Move):
    """Fine-tunes with the candidate's first model as the teacher."""

    epochs: int

    def stages(self, context: MoveContext) -> list[Stage]:
        return [context.training_stage(Finetune, epochs=self.epochs, distill=1)]


class Finish(ABC):
    """A candidate's last move, which takes a checkpoint and gives the file that is measured."""

    @abstractmethod
    def stages(self, context: MoveContext) -> list[Stage]: ...


@dataclass(frozen=True)
class Int8(Finish):
    """Tunes the thresholds and quantizes after training."""

    def stages(self, context: MoveContext) -> list[Stage]:
        return [context.stage(stage_type) for stage_type in (Tune, Fuse, Export, Quantize)]


@dataclass(frozen=True)
class TrialInt8(Finish):
    """Only shows the file's size, MACs and latency, so it tunes no thresholds."""

    def stages(self, context: MoveContext) -> list[Stage]:
        return [context.stage(stage_type) for stage_type in (Fuse, Export, Quantize)]


@dataclass(frozen=True)
class QatInt8(Finish):
    """Recovers from quantization by quantization-aware training."""

    def stages(self, context: MoveContext) -> list[Stage]:
        return [context.stage(stage_type) for stage_type in (Tune, Qat, Export, Quantize)]


@dataclass(frozen=True)
class ControlledInt8(Finish):
    """Recovers from quantization by the quantizer's own accuracy control."""

    max_ap_drop: float  # the AP50 points that quantization may cost

    def stages(self, context: MoveContext) -> list[Stage]:
        exported: list[Stage] = [context.stage(stage_type) for stage_type in (Tune, Fuse, Export)]
        return [*exported, context.stage(Quantize, max_ap_drop=self.max_ap_drop)]
