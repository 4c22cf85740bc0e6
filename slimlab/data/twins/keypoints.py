"""Keypoints of a thumbnail, each with a binary code of the patch around it. They survive crops and turns.

SIFT (Lowe 2004) finds their places, sizes and directions. Its own descriptors would take twice as long
as all the rest, and copies of one photo do not need their tolerance.
"""

from dataclasses import dataclass

import cv2
import numpy as np

COUNT = 96
CODE_WORDS = 2  # of 64 bits
MIN_CONTRAST = 0.005
DETECTION_ZOOM = 0.7  # finer keypoints would not be found again in a resized copy
SIGMA = 1.3
GRID = 9  # a patch is sampled at GRID x GRID points
SPACING = 0.65  # between them, in sizes of the keypoint
BLUR_PER_SPACING = 0.5
BLURS_PX = np.array([0.8, 1.3, 2.1, 3.4])  # a patch is taken from the blur that suits its spacing


def _projections() -> np.ndarray:
    """(GRID * GRID, 2 * bits): random directions for a patch, then the same for its mirror image."""
    noise = np.random.default_rng(0).standard_normal((GRID, GRID, 64 * CODE_WORDS), np.float32)
    # Every patch has a blob in its middle and a slope along its direction. Only finer things differ.
    directions = noise - cv2.GaussianBlur(noise, (0, 0), 1.8)
    directions -= directions.mean(axis=(0, 1))
    return np.concatenate([directions, directions[::-1]], axis=2).reshape(GRID * GRID, -1)


_PROJECTIONS = _projections()
_STEPS = SPACING * (np.arange(GRID) - GRID // 2)
_GRID_POINTS = (_STEPS + 1j * _STEPS[:, None]).ravel().astype(np.complex64)  # x + iy


@dataclass(frozen=True, slots=True)
class Keypoints:
    points_xy: np.ndarray  # float32 (n, 2)
    codes: np.ndarray  # uint64 (n, 2, CODE_WORDS): as they are, and in the mirrored photo

    @classmethod
    def of(cls, grey: np.ndarray) -> "Keypoints":
        small = cv2.resize(cv2.GaussianBlur(grey, (3, 3), 0.6), None, fx=DETECTION_ZOOM, fy=DETECTION_ZOOM)
        found = cv2.SIFT.create(
            COUNT, contrastThreshold=MIN_CONTRAST, sigma=SIGMA, enable_precise_upscale=True
        ).detect(small)
        if not found:
            return cls(np.zeros((0, 2), np.float32), np.zeros((0, 2, CODE_WORDS), np.uint64))
        points_xy = (cv2.KeyPoint.convert(found) + 0.5) / DETECTION_ZOOM - 0.5
        sizes = np.array([keypoint.size for keypoint in found], np.float32) / DETECTION_ZOOM
        angles = np.radians([keypoint.angle for keypoint in found], dtype=np.float32)
        bits = _patches(grey, points_xy, sizes, angles) @ _PROJECTIONS > 0
        return cls(points_xy, np.packbits(bits).view(np.uint64).reshape(-1, 2, CODE_WORDS))


def _patches(grey: np.ndarray, points_xy: np.ndarray, sizes: np.ndarray, angles: np.ndarray) -> np.ndarray:
    """float32 (n, GRID * GRID), each turned to its keypoint's direction."""
    height, width = grey.shape
    image = grey.astype(np.float32)
    blurred = np.vstack([cv2.GaussianBlur(image, (2 * round(2 * blur) + 1,) * 2, blur) for blur in BLURS_PX])
    levels = np.searchsorted(BLURS_PX[:-1], BLUR_PER_SPACING * SPACING * sizes).astype(np.float32)
    offsets = (sizes * np.exp(1j * angles))[:, None] * _GRID_POINTS
    x = (points_xy[:, :1] + offsets.real).clip(0, width - 1)
    y = (points_xy[:, 1:] + offsets.imag).clip(0, height - 1) + height * levels[:, None]
    return cv2.remap(blurred, x, y, cv2.INTER_LINEAR)
