"""The sixteen ways in which augmentation can mirror and turn an image."""

from typing import NamedTuple

import numpy as np


class Orientation(NamedTuple):
    """Mirrored left to right or not, and then turned clockwise."""

    mirrored: bool = False
    degrees: int = 0  # a multiple of 45, under 360

    def then(self, other: "Orientation") -> "Orientation":
        degrees = -self.degrees if other.mirrored else self.degrees
        return Orientation(self.mirrored != other.mirrored, (degrees + other.degrees) % 360)

    def inverse(self) -> "Orientation":
        return self if self.mirrored else Orientation(False, -self.degrees % 360)

    def matrix(self) -> np.ndarray:
        """(2, 2), for x to the right and y downwards."""
        angle = np.radians(self.degrees)
        rotation = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
        return rotation @ np.diag([-1 if self.mirrored else 1, 1])


UNCHANGED = Orientation()
MIRROR = Orientation(True, 0)
FLIP = Orientation(True, 180)
TRANSPOSE = Orientation(True, 270)
QUARTER_TURN = Orientation(False, 90)
HALF_TURN = Orientation(False, 180)
EIGHTH_TURN = Orientation(False, 45)
ORIENTATIONS = [Orientation(mirrored, degrees) for mirrored in (False, True) for degrees in range(0, 360, 45)]
