"""Options of the training loop. Reading them needs no torch."""

from typing import Literal

from pydantic import Field, model_validator

from slimlab.core.options import Options
from slimlab.data.augment.options import Augment
from slimlab.training.ranks import world_size


class LoopOptions(Options):
    epochs: int | None = Field(None, ge=1)  # None: until validation AP50 stops rising
    max_epochs: int = Field(1000, ge=1)
    max_steps: int | None = Field(None, ge=1)  # cuts any length short
    min_gain: float = Field(1.0, gt=0)  # AP50 points that count as still rising
    batch_size: int = Field(8, ge=2)
    mini_batches: int = Field(1, ge=1)  # that a batch is run in, one after the other
    cmbn: bool = False  # pools batch-norm statistics over them
    optimizer: Literal["muon", "adamw", "sgd"] = "muon"
    learning_rate: float = Field(0.01, gt=0)
    weight_decay: float = Field(0.05, ge=0)
    schedule: Literal["linear", "step", "cosine"] = "linear"
    warmup_steps: int = Field(30, ge=0)
    precision: Literal["auto", "fp32", "bf16", "fp16"] = "auto"
    augment: Augment = Augment()
    close_mosaic: float = Field(0, ge=0, le=0.25)  # the last share of the steps, which has no mosaic
    # Images are repeated by their rarest class's rarity to this power.
    oversample: float = Field(0, ge=0, le=1)

    @model_validator(mode="after")
    def _check_batch(self) -> "LoopOptions":
        parts = self.mini_batches * world_size()
        if self.batch_size % parts:
            raise ValueError(f"batch_size must be a multiple of {parts}: mini_batches times the processes")
        if self.cmbn and self.mini_batches == 1:
            raise ValueError("cmbn pools over a batch's mini_batches, so it needs at least 2")
        return self
