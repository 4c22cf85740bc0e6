"""The outlines of turned boxes and ellipses, as points (n, 2) whose bounds are the shape's."""

import numpy as np

Point = tuple[float, float]


def box_outline(box_xyxy: tuple[float, float, float, float], degrees: float, pivot: Point) -> np.ndarray:
    """The box is turned clockwise about `pivot`. One that is not turned gives only its two corners."""
    x1, y1, x2, y2 = box_xyxy
    if not degrees:
        return np.array([[x1, y1], [x2, y2]])
    offsets = np.array([[x1, y1], [x2, y1], [x2, y2], [x1, y2]]) - pivot
    return offsets @ _rotation(degrees) + pivot


def ellipse_outline(centre: Point, radii: Point, degrees: float) -> np.ndarray:
    half_axes = np.diag(radii) @ _rotation(degrees)
    reach = np.linalg.norm(half_axes, axis=0)
    return np.array([centre - reach, centre + reach])


def _rotation(degrees: float) -> np.ndarray:
    cos = np.cos(np.radians(degrees))
    sin = np.sin(np.radians(degrees))
    return np.array([[cos, sin], [-sin, cos]])
