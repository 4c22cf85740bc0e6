"""Fitting a photo, or a tile of it, into the input: one way for training, calibration and inference."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import cv2
import numpy as np

PAD_VALUE = 114
InputSize = int | tuple[int, int]  # the side of a square, or width and height


def sides_of(size: InputSize) -> tuple[int, int]:
    """The width and the height."""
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
        """Where the tiles start along a side of `length` pixels: as few as can be, evenly spread."""
        last_start = length - self.size
        longest_step = self.size * (1 - self.overlap)
        steps = max(0, math.ceil(last_start / longest_step - 1e-9))
        return np.linspace(0, last_start, steps + 1).round().astype(int).tolist()


@dataclass(frozen=True)
class Letterbox:
    """Where a window of a photo lies in the input: scaled to fit, and centred."""

    # The window, in pixels of the photo, and the size of the input.
    width: int
    height: int
    size: InputSize
    left: int = 0
    top: int = 0

    @cached_property
    def scale(self) -> float:
        """Input pixels for each pixel of the photo."""
        input_width, input_height = sides_of(self.size)
        return min(input_width / self.width, input_height / self.height)

    @cached_property
    def scaled_wh(self) -> tuple[int, int]:
        """The window's size in the input, without the padding."""
        scaled_width = max(1, round(self.width * self.scale))
        scaled_height = max(1, round(self.height * self.scale))
        return scaled_width, scaled_height

    @property
    def offset_xy(self) -> tuple[int, int]:
        """The padding at the left and at the top."""
        input_width, input_height = sides_of(self.size)
        scaled_width, scaled_height = self.scaled_wh
        return (input_width - scaled_width) // 2, (input_height - scaled_height) // 2

    @cached_property
    def scale_xyxy(self) -> np.ndarray:
        """`scale` for each coordinate of a box, as it is after the rounding to whole pixels."""
        scale_xy = np.divide(self.scaled_wh, (self.width, self.height), dtype=np.float32)
        return np.tile(scale_xy, 2)

    @property
    def window_xyxy(self) -> tuple[int, int, int, int]:
        """The window as a box in the photo."""
        return self.left, self.top, self.left + self.width, self.top + self.height

    def resize(self, photo: np.ndarray) -> np.ndarray:
        """The window's part of `photo` at its size in the input. A whole photo may come scaled down."""
        left, top, right, bottom = self.window_xyxy
        # Bilinear sampling skips pixels beyond a factor of two, and small objects with them.
        method = cv2.INTER_AREA if self.scale < 0.5 else cv2.INTER_LINEAR
        return cv2.resize(photo[top:bottom, left:right], self.scaled_wh, interpolation=method)

    def pad(self, resized: np.ndarray) -> np.ndarray:
        """What `resize` gave, with grey borders that fill the input."""
        input_width, input_height = sides_of(self.size)
        scaled_width, scaled_height = self.scaled_wh
        left, top = self.offset_xy
        right = input_width - scaled_width - left
        bottom = input_height - scaled_height - top
        grey = (PAD_VALUE, PAD_VALUE, PAD_VALUE)
        return cv2.copyMakeBorder(resized, top, bottom, left, right, cv2.BORDER_CONSTANT, value=grey)

    def to_photo(self, boxes_xyxy: np.ndarray) -> np.ndarray:
        """From input pixels to the photo's, clipped to the window."""
        offset_x, offset_y = self.offset_xy
        in_window = (boxes_xyxy - (offset_x, offset_y, offset_x, offset_y)) / self.scale_xyxy
        clipped = in_window.clip(0, (self.width, self.height, self.width, self.height))
        return clipped + np.array([self.left, self.top, self.left, self.top])


@lru_cache(16)
def letterboxes(width: int, height: int, size: InputSize, tiling: Tiling | None) -> tuple[Letterbox, ...]:
    """The views that a model takes of a photo: the whole of it first, then any tiles, row by row."""
    views = [Letterbox(width, height, size)]
    if tiling is not None and max(width, height) > tiling.size:
        tile_width = min(width, tiling.size)
        tile_height = min(height, tiling.size)
        for top in tiling.starts(height):
            for left in tiling.starts(width):
                views.append(Letterbox(tile_width, tile_height, size, left, top))
    return tuple(views)
