"""What stages report about their work. These are the parts that several stages have in common.

Each stage declares its own class beside its options. A field's name is its key in the results file, so a
field that earlier files lack needs a default.
"""

from typing import Any

from pydantic import BaseModel, ConfigDict


class Facts(BaseModel):
    model_config = ConfigDict(frozen=True)

    # Of the model that the stage gave, if it gave one. `Job.save` fills these in.
    params: int | None = None
    macs: int | None = None
    flops: int | None = None
    versions: dict[str, str] = {}  # of the libraries that did the work; the worker fills this in

    def model_ap50(self) -> float | None:
        """The validation AP50 of the model that the stage gave, if it measured that."""
        return None

    def as_json(self) -> dict[str, Any]:
        """Has the fields that were given, and no others."""
        return self.model_dump(exclude_unset=True)


class FirstModelFacts(Facts):
    """Of a stage that gives a variant its first model."""

    trained_images: int  # how many the model's first training saw, repeats included


class ValidatedFacts(Facts):
    """Of a stage that scores its model once, at its end."""

    val_ap50: float | None
    val_ap: float | None

    def model_ap50(self) -> float | None:
        return self.val_ap50


class CutFacts(ValidatedFacts):
    """Of a stage that removes channels. The counts are by the name of each group of coupled layers."""

    channels_before: dict[str, int]
    channels_after: dict[str, int]


class EpochFacts(Facts):
    """Of any stage that trains."""

    epochs: float
    steps: int
    augment_left_out: dict[str, list[str]] = {}  # flips and turns, with two classes that each makes alike


class Validation(BaseModel):
    """A point of a learning curve."""

    step: int
    epoch: float
    loss: float | None  # the mean since the point before
    ap50: float | None
    ap: float | None
    confidence: float


class TrainingFacts(EpochFacts):
    """Of a stage that runs the training loop from start to end."""

    device: str
    compute_dtype: str
    skipped_steps: int = 0
    seconds: float
    history: list[Validation]
    kept: Validation  # the point whose weights the stage gave

    def model_ap50(self) -> float | None:
        return self.kept.ap50
