"""A photo with its labels as the file gives them, before anything is known to fit."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from slimlab.data.formats.labels import Label
from slimlab.data.photos import Photo
from slimlab.data.problems import Place

Size = tuple[float, float]  # width and height

SLACK_PX = 2  # rounding, and corners that count from 1
# Labellers overshoot the edge now and then. A frame that more boxes leave is not the one that they saw.
MAX_SHARE_PAST_FRAME = 0.05


@dataclass
class LabelledPhoto:
    place: Place  # of its entry in the label file
    split: str | None
    photo: Photo
    labels: list[Label]
    stated_wh: Size | None = None
    stated_size_is_certain: bool = False  # the boxes were computed from it

    @property
    def real_wh(self) -> Size:
        return self.photo.width, self.photo.height

    @property
    def frame_wh(self) -> Size:
        """The size that the labeller is taken to have seen."""
        return self.stated_wh or self.real_wh

    def scale_labels(self, x_scale: float, y_scale: float) -> None:
        scaled = []
        for label in self.labels:
            x1, y1, x2, y2 = label.box_xyxy
            scaled.append(label._replace(box_xyxy=(x1 * x_scale, y1 * y_scale, x2 * x_scale, y2 * y_scale)))
        self.labels = scaled


def stated_size(width: str | float | None, height: str | float | None) -> Size | None:
    """None for what tools write when they do not know the size: nothing, text, 0, 1 or -1."""
    try:
        size = float(width or 0), float(height or 0)
    except ValueError:
        return None
    return size if all(1 < side < math.inf for side in size) else None


def same_shape(first: Size, second: Size) -> bool:
    """Whether one is the other scaled, with its sides rounded to whole pixels."""
    small, large = sorted([first, second])
    scale = max(small) / max(large)
    return all(abs(side - scale * other) <= 1 for side, other in zip(small, large, strict=True))


def fit(frames: Iterable[tuple[list[Label], Size]], max_share_past: float = MAX_SHARE_PAST_FRAME) -> bool:
    """Whether nearly all boxes lie within their frames."""
    box_count = 0
    past_count = 0
    for labels, (width, height) in frames:
        for label in labels:
            x1, y1, x2, y2 = label.box_xyxy
            box_count += 1
            if max(x1, x2) > width * 1.02 + SLACK_PX or max(y1, y2) > height * 1.02 + SLACK_PX:
                past_count += 1
    return past_count <= max_share_past * box_count
