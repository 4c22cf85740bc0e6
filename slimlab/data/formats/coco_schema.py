"""The parts of a COCO file that are read, and the box that a segmentation stands for."""

from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, BeforeValidator


def _id_as_text(value: Any) -> Any:
    """Files mix 7, 7.0 and "7"."""
    return str(value).removesuffix(".0") if isinstance(value, int | float) else value


Id = Annotated[str, BeforeValidator(_id_as_text)]


class Image(BaseModel):
    id: Id
    file_name: str
    width: float | str | None = None
    height: float | str | None = None


class Category(BaseModel, coerce_numbers_to_str=True):
    id: Id
    name: str
    supercategory: Any = None


class Annotation(BaseModel):
    image_id: Id
    category_id: Id
    bbox: Annotated[tuple[float, float, float, float] | None, BeforeValidator(lambda box: box or None)] = None
    segmentation: Any = None  # checked only if it is needed
    iscrowd: bool | None = None

    @property
    def has_box(self) -> bool:
        """Some tools write zeros for the box of a segmentation."""
        return self.bbox is not None and (any(self.bbox) or not self.segmentation)


class File(BaseModel):
    images: list[Image]
    categories: list[Category]
    annotations: list[Annotation] = []


def segmentation_outline(segmentation: Any) -> np.ndarray | None:
    """Points (n, 2) whose bounds are those of the polygons or run-length mask. None if it is neither."""
    try:
        if isinstance(segmentation, dict):
            return _mask_outline(segmentation["counts"], height=int(segmentation["size"][0]))
        polygons = segmentation if isinstance(segmentation[0], list) else [segmentation]
        points = np.vstack([np.array(polygon, float).reshape(-1, 2) for polygon in polygons])
    except (LookupError, TypeError, ValueError, ArithmeticError):
        return None
    return points if len(points) else None


def _mask_outline(counts: str | list[int], height: int) -> np.ndarray:
    """The runs go down each column in turn, and alternate between background and object."""
    runs = _decompressed(counts) if isinstance(counts, str) else counts
    points = []
    position = 0
    for index, length in enumerate(runs):
        if index % 2 == 1 and length > 0:
            first_x, first_y = divmod(position, height)
            last_x, last_y = divmod(position + length - 1, height)
            if last_x > first_x:  # it leaves at the bottom and comes back at the top
                points += [(first_x, 0), (last_x + 1, height)]
            else:
                points += [(first_x, first_y), (last_x + 1, last_y + 1)]
        position += length
    return np.array(points or [(0, 0)], float)


def _decompressed(text: str) -> list[int]:
    """COCO's text form: signed numbers in groups of five bits, the least first, each group a character.

    From the fourth on, a number is the difference from the run before the last.
    """
    runs: list[int] = []
    value = 0
    bit_count = 0
    for character in text:
        group = ord(character) - ord("0")
        if not 0 <= group < 64 or bit_count > 64:
            raise ValueError("not a run-length code")
        value |= (group & 0b11111) << bit_count
        bit_count += 5
        if group & 0b100000:  # more groups follow
            continue
        if group & 0b10000:
            value -= 1 << bit_count
        runs.append(value + runs[-2] if len(runs) > 2 else value)
        value = 0
        bit_count = 0
    return runs
