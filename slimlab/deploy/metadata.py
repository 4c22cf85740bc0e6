"""What an exported file says about itself, so that it can be used without slimlab."""

import json
from collections.abc import Mapping
from pathlib import Path

from pydantic import BaseModel

from slimlab.core.detections import NMS_IOU
from slimlab.core.errors import InputError
from slimlab.core.files import check_format
from slimlab.core.letterbox import PAD_VALUE

FORMAT = 1
INPUT_NAME, OUTPUT_NAMES = "images", ["boxes", "scores"]


class Metadata(BaseModel):
    """Stored as one entry a field, each value in JSON."""

    format: int = FORMAT
    classes: list[str]
    image_size: int
    preprocessing: dict[str, str | int] = {
        "resize": "letterbox, centred",
        "pad_value": PAD_VALUE,
        "channels": "RGB",
        "layout": "NCHW",
        "dtype": "float32",
        "divide_by": 255,
    }
    confidence: float
    nms_iou: float = NMS_IOU
    synthetic: bool

    def entries(self) -> dict[str, str]:
        return {key: json.dumps(value) for key, value in self.model_dump().items()}

    @classmethod
    def from_entries(cls, entries: Mapping[str, str], path: Path) -> "Metadata":
        try:
            values = {key: json.loads(entries[key]) for key in cls.model_fields if key in entries}
            check_format(path, values.get("format"), FORMAT)
            return cls.model_validate(values)
        except ValueError:
            raise InputError(f"{path}: its metadata is not what slimlab writes") from None
