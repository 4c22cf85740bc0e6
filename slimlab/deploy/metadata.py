"""What an exported file says about itself, so that it can be used without slimlab."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path

import numpy as np

from slimlab.core.detections import NMS_IOU
from slimlab.core.errors import InputError
from slimlab.core.files import check_format
from slimlab.core.letterbox import PAD_VALUE, InputSize, Tiling, sides_of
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
    image_size: int  # the input's longer side
    confidence: float
    synthetic: bool
    nms_iou: float = NMS_IOU
    tiling: Tiling | None = None
    split: SplitRule = field(default_factory=SplitRule)
    input_wh: tuple[int, int] | None = None  # None for a square

    @property
    def input_size(self) -> InputSize:
        return self.input_wh or self.image_size

    def blank_input(self) -> np.ndarray:
        return np.zeros((1, *sides_of(self.input_size)[::-1], 3), np.uint8)

    @classmethod
    def of(cls, card: object) -> "Metadata":
        """A checkpoint's card has every field but the last."""
        return cls(**{part.name: getattr(card, part.name) for part in fields(cls)[:-1]})

    def entries(self) -> dict[str, str]:
        values = {"format": FORMAT, "preprocessing": PREPROCESSING} | asdict(self)
        return {key: json.dumps(value) for key, value in values.items()}

    @classmethod
    def from_entries(cls, entries: Mapping[str, str], path: Path) -> "Metadata":
        try:
            check_format(path, json.loads(entries.get("format", "null")), FORMAT)
            values = {
                part.name: json.loads(entries[part.name]) for part in fields(cls) if part.name in entries
            }
            values["input_wh"] = values.get("input_wh") and tuple(values["input_wh"])
            values["tiling"] = values["tiling"] and Tiling(**values["tiling"])
            values["split"] = SplitRule(**values["split"])
            return cls(**values)
        except (ValueError, KeyError, TypeError):
            raise InputError(f"{path}: its metadata is not what slimlab writes") from None
