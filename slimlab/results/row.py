"""A row of a results file: the figures of one exported file in one runtime."""

import math
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

_MAX_PHOTO_PIXELS = 2**29

Share = Annotated[float, Field(ge=0, le=1 + 1e-6)]  # with room for rounding
Change = Annotated[float, Field(ge=-1 - 1e-6, le=1 + 1e-6)]
Tally = Annotated[int, Field(ge=0, lt=2**63)]
Amount = Annotated[int, Field(gt=0, lt=2**63)]
Time = Annotated[float, Field(ge=1e-9, le=1e9)]
StoredPath = Annotated[str, Field(pattern=r"^[^\x00]+$")]


class ClassFigures(BaseModel):
    ap50: Share | None
    ap: Share | None
    precisions: list[Share] | None = None


class Row(BaseModel):
    """One exported file in one runtime. Accuracy is on the test split, from 0 to 1."""

    model_config = ConfigDict(extra="allow", allow_inf_nan=False)

    variant: str
    dtype: str
    runtime: str
    file: StoredPath  # relative to the results file
    digest: str | None = None  # of the file's content when it was measured
    image_size: Amount | None = None
    tile_size: Amount | None = None
    params: Amount
    macs: Amount
    flops: Amount
    size_bytes: Amount
    ap50: Share | None
    ap: Share | None
    ap_small: Share | None
    val_ap50: Share | None = None  # these five are to choose by
    val_ap: Share | None = None
    val_ap_small: Share | None = None
    val_precision: Share | None = None
    val_recall: Share | None = None
    ap_medium: Share | None = None
    ap_large: Share | None = None
    precision: Share | None = None
    recall: Share | None = None
    confidence: Share | None = None
    nms_iou: Share | None = None
    # 95 % intervals of the difference from the FP32 baseline, by a paired bootstrap over the test photos.
    ap50_change_interval: tuple[Change, Change] | None = None
    ap_change_interval: tuple[Change, Change] | None = None
    per_class: dict[str, ClassFigures] = {}
    errors: dict[str, Tally] = {}
    confusion: list[list[Tally]] = []
    latency_ms: Time
    latency_p10_ms: Time | None = None
    latency_p90_ms: Time | None = None
    inputs: Amount = 1  # that the timed photo made: itself and any tiles
    photo_ms: Time | None = None  # from a photo in memory to its boxes
    photo_wh: tuple[Amount, Amount] | None = None  # of that photo

    @model_validator(mode="after")
    def _check_photo(self) -> Self:
        """`bench` makes a photo of this size."""
        if self.photo_wh and math.prod(self.photo_wh) > _MAX_PHOTO_PIXELS:
            raise ValueError("photo_wh is larger than any photo that slimlab reads")
        return self
