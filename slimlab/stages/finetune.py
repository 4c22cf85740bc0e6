"""`finetune`: trains on, and gives back the weights that came in unless it finds better ones."""

from pydantic import Field

from slimlab.stages.base import Job, Outcome
from slimlab.stages.fitting import TrainingStage


class Finetune(TrainingStage):
    name = "finetune"
    version = 1
    takes = ("checkpoint",)

    min_gain: float = Field(0.25, gt=0)  # it starts high, so its gains are small, and its steps are cheap

    def run(self, job: Job) -> Outcome:
        model = job.load()
        summary, facts = self.fit(job, model, keep_start=True)
        if facts["kept"]["step"] == 0:
            summary += " (no gain, so the weights that came in are kept)"
        return job.save(model, summary, facts)
