"""What an exported file says about itself, so that it can be used without slimlab."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from slimlab.core.errors import InputError
from slimlab.core.files import check_format
from slimlab.inference.letterbox import PAD_VALUE, InputSize, Tiling, sides_of
from slimlab.inference.model_info import FieldError, ModelInfo, is_side
from slimlab.inference.pixel_range import PixelRange
from slimlab.inference.seen_photos import SeenPhotos
from slimlab.inference.split_rule import SplitRule

FORMAT = 1
INPUT_NAME = "images"
OUTPUT_NAMES = ["boxes", "scores"]
PREPROCESSING = {
    "resize": "letterbox, centred",
    "pad_value": PAD_VALUE,
    "channels": "RGB",
    "layout": "NHWC",
    "dtype": "uint8",
}
_NESTED = {"tiling": Tiling, "split": SplitRule, "seen": SeenPhotos, "pixel_range": PixelRange}
_MAY_BE_NULL = ("tiling", "pixel_range", "input_wh")
_MAY_BE_ABSENT = ("seen", "pixel_range", "input_wh")  # not every file of format 1 has them


@dataclass(frozen=True)
class Metadata(ModelInfo):
    """An exported file stores it as one entry for each field, with the value in JSON."""

    input_wh: tuple[int, int] | None = None  # None for a square

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.input_wh is None:
            return
        if len(self.input_wh) != 2 or not all(is_side(side) for side in self.input_wh):
            raise FieldError("input_wh", "a width and a height")

    @property
    def input_size(self) -> InputSize:
        return self.input_wh or self.image_size

    def blank_input(self) -> np.ndarray:
        """A batch of one black image, uint8 (1, height, width, 3)."""
        width, height = sides_of(self.input_size)
        return np.zeros((1, height, width, 3), np.uint8)

    @classmethod
    def of(cls, model: ModelInfo) -> "Metadata":
        """The metadata of a file with a square input, from its checkpoint's card."""
        return cls(**{field.name: getattr(model, field.name) for field in fields(ModelInfo)})

    def entries(self) -> dict[str, str]:
        """What is written into the file."""
        values = {"format": FORMAT, "preprocessing": PREPROCESSING} | asdict(self)
        return {key: json.dumps(value) for key, value in values.items()}

    @classmethod
    def from_entries(cls, entries: Mapping[str, str], path: Path) -> "Metadata":
        """Reads what `entries` wrote. `path` is the file to name if something is wrong."""
        version = _read_entry({"format": "null", **entries}, "format", path)
        check_format(path, version, FORMAT)

        values = {}
        for field in fields(cls):
            if field.name in entries or field.name not in _MAY_BE_ABSENT:
                values[field.name] = _read_entry(entries, field.name, path)
        try:
            return cls(**values)
        except FieldError as error:
            raise _bad_entry(error.key, path) from None


def _read_entry(entries: Mapping[str, str], key: str, path: Path) -> Any:
    try:
        value = json.loads(entries[key])
        if value is None and key in _MAY_BE_NULL:
            return None
        if key in _NESTED:
            return _NESTED[key](**value)
        if key == "input_wh":
            return tuple(value)
        return value
    except (ValueError, KeyError, TypeError, RecursionError):
        raise _bad_entry(key, path) from None


def _bad_entry(key: str, path: Path) -> InputError:
    return InputError(f"{path}: '{key}' in its metadata is not what slimlab writes")
