"""How pixels of more than 8 bits become the 0 to 255 that a network takes. A model carries its range."""

import math
from dataclasses import dataclass

import numpy as np

from slimlab.core.errors import InputError


@dataclass(frozen=True)
class PixelRange:
    """The stored values that become 0 and 255."""

    __pydantic_config__ = {"extra": "forbid"}

    black: float
    white: float

    def __post_init__(self) -> None:
        if not -math.inf < self.black < self.white < math.inf:
            raise ValueError("black and white must be numbers, and black the smaller")

    def __str__(self) -> str:
        return f"{self.black:g} to {self.white:g}"

    def to_rgb8(self, pixels: np.ndarray) -> np.ndarray:
        """(height, width) or (height, width, 3) of any number type to uint8 RGB. What is no number is black.

        Raises for a photo that is plainly in other units, as it would come out all black or all white.
        """
        levels = (pixels.astype(np.float32) - self.black) * (255 / (self.white - self.black))
        sample = pixels[::4, ::4]
        sample = sample[np.isfinite(sample)]
        if sample.size and self._is_in_other_units(sample):
            raise InputError(
                f"its pixels go from {sample.min():g} to {sample.max():g}, but the model's range is {self}; "
                "save it at the bit depth of the training photos"
            )
        levels = np.nan_to_num(levels, copy=False)
        scaled = levels.clip(0, 255).round().astype(np.uint8)
        if scaled.ndim == 2:
            return np.repeat(scaled[..., None], 3, axis=2)
        return scaled

    def _is_in_other_units(self, values: np.ndarray) -> bool:
        span = self.white - self.black
        low, middle, high = np.quantile(values.astype(np.float64), [0.1, 0.5, 0.9])
        is_far_outside = middle > self.white + span or high < self.black - span
        # As when a photo of 16 bits was saved as floats from 0 to 1.
        are_fractions = values.dtype.kind == "f" and low < high and values.max() <= 1 and span >= 255
        return bool(is_far_outside or are_fractions)
