"""What the stages that train have in common."""

import math
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, ClassVar, Self

from pydantic import Field

from slimlab.core.units import format_points
from slimlab.stages.base import Job, Kind, Stage
from slimlab.training.options import LoopOptions

if TYPE_CHECKING:
    from slimlab.models.detector import Detector
    from slimlab.training.distill import Teacher
    from slimlab.training.loop import Regulariser, Trainer


class TrainingStage(Stage, LoopOptions):
    gives: ClassVar[Kind | None] = "checkpoint"

    as_long_as: str | None = None  # an earlier variant, whose epochs in all are this stage's
    shuffle: int = Field(0, ge=0, lt=2**16)  # another number draws other batches from the same seed

    def recorded_options(self) -> dict[str, Any]:
        return self.model_dump(exclude={"as_long_as"})

    def lasting(self, images: float, job: Job, model: "Detector") -> Self:
        """With the epochs that show `images`, unless it has a length already."""
        epochs = min(self.max_epochs, math.ceil(images / len(job.images("train", model.card))))
        return self.model_copy(update={"epochs": self.epochs or epochs})

    def trainer(
        self, job: Job, model: "Detector", regulariser: "Regulariser | None", teacher: "Teacher | None" = None
    ) -> "Trainer":
        from slimlab.training.hardware import choose_device
        from slimlab.training.loop import Trainer

        images = job.images("train", model.card), job.images("val", model.card)
        seed = job.setting.seed + 2**32 * self.shuffle
        return Trainer(model, *images, self, choose_device(job.device), seed, regulariser, teacher)

    def prepare(self, trainer: "Trainer") -> None:
        """A last word before `fit` trains."""

    def fit(
        self,
        job: Job,
        model: "Detector",
        regulariser: "Regulariser | None" = None,
        keep_start: bool = False,
        teacher: "Teacher | None" = None,
    ) -> tuple[str, dict[str, Any]]:
        """Trains `model` in place. Returns a summary and the facts."""
        self.prepare(trainer := self.trainer(job, model, regulariser, teacher))
        record = trainer.fit(job.progress, job.folder / ".resume.pt", keep_start)
        epochs = round(record.history[-1]["epoch"])
        summary = f"{epochs} epoch{'s' * (epochs != 1)}, val AP50 {format_points(record.kept['ap50'])}"
        facts = {"device": trainer.device.type, "compute_dtype": str(trainer.dtype).removeprefix("torch.")}
        return summary, facts | {"epochs": record.history[-1]["epoch"]} | asdict(record)
