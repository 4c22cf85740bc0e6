"""Small grey copies of photos, which is all that the search for twins looks at."""

from dataclasses import dataclass

import cv2
import numpy as np

from slimlab.data.dataset import Sample

SIDE = 96  # a thumbnail keeps its photo's shape, and has the area of a square of this side
MAX_SIDE = 4 * SIDE
MIN_SIDE = 16
NOISE_LEVELS = 2.0  # grey levels: contrast below this may be noise, and is not amplified


@dataclass(frozen=True)
class Thumbnail:
    grey: np.ndarray  # uint8 (height, width)
    boxes_xyxy: np.ndarray  # the labelled objects, in its pixels

    @classmethod
    def of(cls, sample: Sample) -> "Thumbnail":
        photo_wh = np.array([sample.picture.width, sample.picture.height])
        scale = SIDE / np.sqrt(photo_wh.prod())
        width, height = (photo_wh * scale).round().clip(MIN_SIDE, MAX_SIDE).astype(int).tolist()
        photo = sample.picture.read(SIDE)
        # The plain mean of the channels changes least when colours are swapped or shifted.
        grey = cv2.transform(photo, np.full((1, 3), 1 / 3))
        boxes_xyxy = sample.boxes_xyxy * np.tile((width, height) / photo_wh, 2)
        return cls(resized(grey, (width, height)), boxes_xyxy)

    @property
    def size_wh(self) -> tuple[int, int]:
        return self.grey.shape[1], self.grey.shape[0]

    def object_mask(self) -> np.ndarray:
        """bool (height, width): the pixels that a labelled box touches."""
        mask = np.zeros(self.grey.shape, bool)
        for left, top, right, bottom in self.pixel_boxes():
            mask[top:bottom, left:right] = True
        return mask

    def pixel_boxes(self) -> list[list[int]]:
        near = np.floor(self.boxes_xyxy[:, :2])
        far = np.ceil(self.boxes_xyxy[:, 2:])
        return np.hstack([near, far]).astype(int).tolist()


def resized(grey: np.ndarray, size_wh: tuple[int, int]) -> np.ndarray:
    is_smaller = size_wh[0] * size_wh[1] < grey.size
    return cv2.resize(grey, size_wh, interpolation=cv2.INTER_AREA if is_smaller else cv2.INTER_CUBIC)


def detail(grey: np.ndarray, window: int) -> np.ndarray:
    """float32: each pixel's difference from its surroundings, in units of the contrast there.

    This drops the light and the sky that all photos of a field share, and lets faint texture count as
    much as a bright object.
    """
    image = grey.astype(np.float32)
    difference = image - cv2.blur(image, (window, window))
    variance = cv2.blur(difference * difference, (window, window))
    return difference / np.sqrt(variance + NOISE_LEVELS**2)
