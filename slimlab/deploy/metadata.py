"""What an exported file says about itself, so that it can be used without slimlab."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path

from slimlab.core.detections import NMS_IOU
from slimlab.core.errors import InputError
from slimlab.core.files import check_format
from slimlab.core.letterbox import PAD_VALUE, Tiling
from slimlab.core.split_rule import SplitRule

FORMAT = 1
INPUT_NAME, OUTPUT_NAMES = "images", ["boxes", "scores"]
PREPROCESSING = {
    "resize": "letterbox, centred",
    "pad_value": PAD_VALUE,
    "channels": "RGB",
    "layout": "NHWC",
    "dtype": "uint8",
}


@dataclass(frozen=True)
class Metadata:
    """Stored as one entry a field, each value in JSON."""

    classes: list[str]
    image_size: int
    confidence: float
    synthetic: bool
    nms_iou: float = NMS_IOU
    tiling: Tiling | None = None
    split: SplitRule = field(default_factory=SplitRule)

    @classmethod
    def of(cls, card: object) -> "Metadata":
        """A checkpoint's card has every field."""
        return cls(**{part.name: getattr(card, part.name) for part in fields(cls)})

    def entries(self) -> dict[str, str]:
        values = {"format": FORMAT, "preprocessing": PREPROCESSING} | asdict(self)
        return {key: json.dumps(value) for key, value in values.items()}

    @classmethod
    def from_entries(cls, entries: Mapping[str, str], path: Path) -> "Metadata":
        try:
            check_format(path, json.loads(entries.get("format", "null")), FORMAT)
            values = {part.name: json.loads(entries[part.name]) for part in fields(cls)}
            values["tiling"] = values["tiling"] and Tiling(**values["tiling"])
            values["split"] = SplitRule(**values["split"])
            return cls(**values)
        except (ValueError, KeyError, TypeError):
            raise InputError(f"{path}: its metadata is not what slimlab writes") from None
