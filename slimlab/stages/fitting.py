"""What the stages that train have in common."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from slimlab.core.units import format_points
from slimlab.stages.base import Job, Stage
from slimlab.training.options import LoopOptions

if TYPE_CHECKING:
    from slimlab.models.detector import Detector
    from slimlab.training.loop import Regulariser


class TrainingStage(Stage, LoopOptions):
    gives = "checkpoint"

    def fit(
        self, job: Job, model: "Detector", regulariser: "Regulariser | None" = None, keep_start: bool = False
    ) -> tuple[str, dict[str, Any]]:
        """Trains `model` in place. Returns a summary and the facts."""
        from slimlab.training.hardware import choose_device
        from slimlab.training.loop import Trainer

        images = job.images("train"), job.images("val")
        trainer = Trainer(model, *images, self, choose_device(job.device), job.setting.seed, regulariser)
        record = trainer.fit(job.progress, job.folder / ".resume.pt", keep_start)
        summary = f"{record.history[-1]['epoch']:.0f} epochs, val AP50 {format_points(record.kept['ap50'])}"
        facts = {"device": trainer.device.type, "compute_dtype": str(trainer.dtype).removeprefix("torch.")}
        return summary, facts | asdict(record)
