"""Options of the training loop. Reading them needs no torch."""

from typing import Literal

from pydantic import Field

from slimlab.core.options import Options
from slimlab.data.augment import Augment


class LoopOptions(Options):
    epochs: int | None = Field(None, ge=1)  # None: until validation AP50 stops rising
    max_epochs: int = Field(1000, ge=1)
    max_steps: int | None = Field(None, ge=1)  # cuts any length short
    min_gain: float = Field(1.0, gt=0)  # AP50 points that count as still rising
    batch_size: int = Field(8, ge=2)
    optimizer: Literal["muon", "adamw", "sgd"] = "muon"
    learning_rate: float = Field(0.01, gt=0)
    weight_decay: float = Field(0.05, ge=0)
    warmup_steps: int = Field(30, ge=0)
    precision: Literal["auto", "fp32", "bf16"] = "auto"
    augment: Augment = Augment()
