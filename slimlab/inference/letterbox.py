"""Fitting a photo, or a tile of it, into the input: one way for training, calibration and inference."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import cv2
import numpy as np

PAD_VALUE = 114
InputSize = int | tuple[int, int]  # the side of a square, or width and height


def sides_of(size: InputSize) -> tuple[int, int]:
    return size if isinstance(size, tuple) else (size, size)


@dataclass(frozen=True)
class Tiling:
    """Square tiles of `size` pixels of the photo, which share at least `overlap` of their side."""

    __pydantic_config__ = {"extra": "forbid"}

    size: int
    overlap: float = 0.25

    def __post_init__(self) -> None:
        if not isinstance(self.size, int) or self.size < 32 or not 0.05 <= self.overlap <= 0.75:
            raise ValueError("size must be at least 32, and overlap from 0.05 to 0.75")

    def starts(self, length: int) -> list[int]:
        count = 1 + max(0, math.ceil((length - self.size) / (self.size * (1 - self.overlap)) - 1e-9))
        return np.linspace(0, length - self.size, count).round().astype(int).tolist()


@dataclass(frozen=True)
class Letterbox:
    """Where a window of a photo lies in the input: scaled to fit, and centred."""

    width: int
    height: int
    size: InputSize
    left: int = 0
    top: int = 0

    @cached_property
    def scale(self) -> float:
        width, height = sides_of(self.size)
        return min(width / self.width, height / self.height)

    @cached_property
    def scaled_wh(self) -> tuple[int, int]:
        return max(1, round(self.width * self.scale)), max(1, round(self.height * self.scale))

    @property
    def offset_xy(self) -> tuple[int, int]:
        (width, height), (across, down) = self.scaled_wh, sides_of(self.size)
        return (across - width) // 2, (down - height) // 2

    @cached_property
    def scale_xyxy(self) -> np.ndarray:
        return np.divide(self.scaled_wh * 2, (self.width, self.height) * 2, dtype=np.float32)

    @property
    def window_xyxy(self) -> tuple[int, int, int, int]:
        return self.left, self.top, self.left + self.width, self.top + self.height

    def resize(self, photo: np.ndarray) -> np.ndarray:
        """The window's part of `photo` at its size in the input. A whole photo may come scaled down."""
        left, top, right, bottom = self.window_xyxy
        # Bilinear sampling skips pixels beyond a factor of two, and small objects with them.
        method = cv2.INTER_AREA if self.scale < 0.5 else cv2.INTER_LINEAR
        return cv2.resize(photo[top:bottom, left:right], self.scaled_wh, interpolation=method)

    def pad(self, resized: np.ndarray) -> np.ndarray:
        (left, top), (width, height) = self.offset_xy, self.scaled_wh
        across, down = sides_of(self.size)
        borders = top, down - height - top, left, across - width - left
        return cv2.copyMakeBorder(resized, *borders, cv2.BORDER_CONSTANT, value=(PAD_VALUE,) * 3)

    def to_photo(self, boxes_xyxy: np.ndarray) -> np.ndarray:
        """From input pixels to the photo's, clipped to the window."""
        boxes = (boxes_xyxy - self.offset_xy * 2) / self.scale_xyxy
        return boxes.clip(0, (self.width, self.height) * 2) + (self.left, self.top) * 2


@lru_cache(16)
def letterboxes(width: int, height: int, size: InputSize, tiling: Tiling | None) -> tuple[Letterbox, ...]:
    """The views that a model takes of a photo: the whole of it first, then any tiles."""
    whole = Letterbox(width, height, size)
    if tiling is None or max(width, height) <= tiling.size:
        return (whole,)
    tile = min(width, tiling.size), min(height, tiling.size), size
    return whole, *(
        Letterbox(*tile, left, top) for top in tiling.starts(height) for left in tiling.starts(width)
    )
