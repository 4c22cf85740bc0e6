"""`qat`: quantization-aware training. Fuses the model, then trains it while it rounds like INT8."""

from typing import Literal

from pydantic import Field

from slimlab.stages.base import Job, Outcome
from slimlab.stages.fitting import TrainingStage

IMAGES = 3000  # the default length


class Qat(TrainingStage):
    name = "qat"
    takes = ("checkpoint", "fused checkpoint")
    compresses = True
    gives = "fused checkpoint"

    optimizer: Literal["muon", "adamw", "sgd"] = "adamw"
    learning_rate: float = Field(5e-5, gt=0)  # no batch norm is left to steady it
    weight_decay: float = Field(0, ge=0)
    precision: Literal["auto", "fp32", "bf16"] = "fp32"  # bfloat16 is as coarse as the rounding
    reduce_range: bool = True  # as in `quantize`

    def run(self, job: Job) -> Outcome:
        from slimlab.compression.fake_quant import start_rounding, stop_rounding
        from slimlab.compression.fuse import fuse_checked

        model, _ = fuse_checked(job.load())
        start_rounding(model, self.reduce_range)
        summary, facts = self.lasting(IMAGES, job, model).fit(job, model, keep_start=True)
        stop_rounding(model)
        return job.save(model, f"{summary} as INT8", facts)
