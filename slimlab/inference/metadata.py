"""What an exported file says about itself, so that it can be used without slimlab."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

import numpy as np

from slimlab.core.errors import InputError
from slimlab.core.files import check_format
from slimlab.inference.detections import NMS_IOU
from slimlab.inference.letterbox import PAD_VALUE, InputSize, Tiling, sides_of
from slimlab.inference.pixel_range import PixelRange
from slimlab.inference.seen_photos import UNKNOWN, SeenPhotos
from slimlab.inference.split_rule import SplitRule

FORMAT = 1
INPUT_NAME = "images"
OUTPUT_NAMES = ["boxes", "scores"]
MAX_SIDE = 4096
PREPROCESSING = {
    "resize": "letterbox, centred",
    "pad_value": PAD_VALUE,
    "channels": "RGB",
    "layout": "NHWC",
    "dtype": "uint8",
}
_NESTED = {"tiling": Tiling, "split": SplitRule, "seen": SeenPhotos, "pixel_range": PixelRange}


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
    seen: SeenPhotos = UNKNOWN
    pixel_range: PixelRange | None = None
    input_wh: tuple[int, int] | None = None  # None for a square

    @property
    def input_size(self) -> InputSize:
        return self.input_wh or self.image_size

    def blank_input(self) -> np.ndarray:
        width, height = sides_of(self.input_size)
        return np.zeros((1, height, width, 3), np.uint8)

    @classmethod
    def of(cls, card: object) -> "Metadata":
        """A checkpoint's card has every field but the last."""
        return cls(**{part.name: getattr(card, part.name) for part in fields(cls)[:-1]})

    def entries(self) -> dict[str, str]:
        values = {"format": FORMAT, "preprocessing": PREPROCESSING} | asdict(self)
        return {key: json.dumps(value) for key, value in values.items()}

    @classmethod
    def from_entries(cls, entries: Mapping[str, str], path: Path) -> "Metadata":
        """This runs on boards, so it does without pydantic."""
        values = {}
        key = "format"
        try:
            check_format(path, json.loads(entries.get(key, "null")), FORMAT)
            for key in (part.name for part in fields(cls)):
                if key in entries or key not in ("seen", "pixel_range", "input_wh"):
                    values[key] = _checked(key, json.loads(entries[key]))
        except (ValueError, KeyError, TypeError, RecursionError):
            raise InputError(f"{path}: '{key}' in its metadata is not what slimlab writes") from None
        return cls(**values)


def _checked(key: str, value: Any) -> Any:
    """The value of a field, from its JSON. Raises ValueError or TypeError if it cannot be one."""
    if value is None and key in ("tiling", "pixel_range", "input_wh"):
        return None
    if key in _NESTED:
        return _NESTED[key](**value)
    if key == "classes":
        is_valid = isinstance(value, list) and value and all(isinstance(name, str) for name in value)
    elif key == "image_size":
        is_valid = _is_side(value)
    elif key == "input_wh":
        value = tuple(value)
        is_valid = len(value) == 2 and all(map(_is_side, value))
    elif key == "synthetic":
        is_valid = isinstance(value, bool)
    else:  # a threshold
        is_valid = 0 <= value <= 1
    if not is_valid:
        raise ValueError(key)
    return value


def _is_side(value: Any) -> bool:
    return isinstance(value, int) and 0 < value <= MAX_SIDE
