"""`finetune`: trains on, and gives back the weights that came in unless it finds better ones."""

from pydantic import Field

from slimlab.models.spec import ImageSize
from slimlab.stages.base import Job, Outcome
from slimlab.stages.fitting import TrainingStage


class Finetune(TrainingStage):
    name = "finetune"
    takes = ("checkpoint",)

    min_gain: float = Field(0.25, gt=0)  # it starts high, so its gains are small, and its steps are cheap
    distill: float = Field(0, ge=0)  # the weight of the variant's first model as a teacher
    image_size: ImageSize | None = None  # moves the model to another input size

    @property
    def reads_origin(self) -> bool:
        return self.distill > 0

    def run(self, job: Job) -> Outcome:
        from slimlab.checkpoint.file import load_checkpoint
        from slimlab.training.distill import Teacher

        model = job.load()
        model.update_card(image_size=self.image_size or model.card.image_size)
        teacher = None
        if self.distill:
            assert job.origin is not None
            teacher = Teacher(load_checkpoint(job.origin), self.distill)
        summary, facts = self.fit(job, model, keep_start=True, teacher=teacher)
        if facts.kept.step == 0:
            summary += " (no gain, so the weights that came in are kept)"
        return job.save(model, summary, facts)
