"""What the stages that train have in common."""

import math
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self
from weakref import WeakKeyDictionary

from pydantic import Field

from slimlab.core.units import format_points
from slimlab.data.augment.direction import find_confusions
from slimlab.data.augment.options import moves_to_leave_out
from slimlab.data.resized import ResizedDataset
from slimlab.stages.base import Job, Kind, Stage
from slimlab.stages.facts import Facts, TrainingFacts
from slimlab.training.options import LoopOptions
from slimlab.training.ranks import agreed

if TYPE_CHECKING:
    from slimlab.models.detector import Detector
    from slimlab.training.distill import Teacher
    from slimlab.training.loop import Regulariser, Trainer

LeftOut = dict[str, list[str]]  # flips and turns, each with two classes that it would make alike
# By the folder of a job, which may make many trainers but should look and tell only once.
_left_out: WeakKeyDictionary[ResizedDataset, dict[Path, LeftOut]] = WeakKeyDictionary()


class TrainingStage(Stage, LoopOptions):
    """A stage that has the options of the training loop. Under torchrun, every process runs it."""

    gives: ClassVar[Kind | None] = "checkpoint"
    facts_type: ClassVar[type[Facts]] = TrainingFacts

    as_long_as: str | None = None  # an earlier variant, whose epochs in all are this stage's
    shuffle: int = Field(0, ge=0, lt=2**16)  # another number draws other batches from the same seed

    def recorded_options(self) -> dict[str, Any]:
        return self.model_dump(exclude={"as_long_as"})

    def lasting(self, images: float, job: Job, model: "Detector") -> Self:
        """With the epochs that show `images`, unless it has a length already."""
        images_per_epoch = len(job.images("train", model.card))
        epochs = min(self.max_epochs, math.ceil(images / images_per_epoch))
        return self.model_copy(update={"epochs": self.epochs or epochs})

    def trainer(
        self, job: Job, model: "Detector", regulariser: "Regulariser | None", teacher: "Teacher | None" = None
    ) -> "Trainer":
        """A trainer of `model` on the job's data, with this stage's options."""
        from slimlab.training.hardware import choose_device
        from slimlab.training.loop import Trainer

        train = job.images("train", model.card)
        val = job.images("val", model.card)
        switched_off = dict.fromkeys(self.augment_left_out(job), 0.0)
        augment = self.augment.model_copy(update=switched_off)
        options = self.model_copy(update={"augment": augment})
        seed = job.setting.seed + 2**32 * self.shuffle
        return Trainer(model, train, val, options, choose_device(job.device), seed, regulariser, teacher)

    def augment_left_out(self, job: Job) -> LeftOut:
        """The usual flips and turns that would make two of the data's classes alike."""
        if not self.augment.left_to_the_data():
            return {}
        by_job = _left_out.setdefault(job.data, {})
        if job.folder not in by_job:
            by_job[job.folder] = self._find_left_out(job)
        return by_job[job.folder]

    def _find_left_out(self, job: Job) -> LeftOut:
        # At the variant's input size and not the model's, so that all its stages decide alike.
        views = job.data.get("train", job.setting.image_size, job.setting.tiling)
        confusions = agreed(find_confusions(views, job.data.dataset.classes))
        left_out = {}
        for name, (first, second) in moves_to_leave_out(self.augment, confusions).items():
            job.progress.note(f"augment.{name} is left out, as it would make '{first}' and '{second}' alike")
            left_out[name] = [first, second]
        return left_out

    def prepare(self, trainer: "Trainer") -> None:
        """A stage may change the trainer here, before `fit` runs it."""

    def fit(
        self,
        job: Job,
        model: "Detector",
        regulariser: "Regulariser | None" = None,
        keep_start: bool = False,
        teacher: "Teacher | None" = None,
    ) -> tuple[str, TrainingFacts]:
        """Trains `model` in place. Returns a summary and the facts."""
        trainer = self.trainer(job, model, regulariser, teacher)
        self.prepare(trainer)
        return self.run_trainer(job, trainer, keep_start)

    def run_trainer(self, job: Job, trainer: "Trainer", keep_start: bool) -> tuple[str, TrainingFacts]:
        """Goes on from where an interrupted run stopped. With `keep_start`, the first weights compete too."""
        record = trainer.fit(job.progress, job.folder / ".resume.pt", keep_start)
        epochs = record.history[-1]["epoch"]
        unit = "epoch" if round(epochs) == 1 else "epochs"
        summary = f"{round(epochs)} {unit}, val AP50 {format_points(record.kept['ap50'])}"
        facts = TrainingFacts(
            device=trainer.device.type,
            compute_dtype=str(trainer.dtype).removeprefix("torch."),
            epochs=epochs,
            skipped_steps=trainer.skipped.total,
            augment_left_out=self.augment_left_out(job),
            **asdict(record),
        )
        return summary, facts
