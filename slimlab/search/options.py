"""The search's own settings, which a user gives as `--set search.KEY=VALUE`."""

from pydantic import Field

from slimlab.core.options import Options


class SearchOptions(Options):
    epochs: int | None = Field(None, ge=1)  # of fine-tuning after a step; None follows the data
    max_steps: int = Field(8, ge=1, le=100)
    patience: int = Field(2, ge=1)  # failed steps before it stops, once one has held
    min_image_size: int | None = Field(None, ge=64)  # None leaves the input size alone
    controls: bool = False
