"""Fitting a photo into a square input, the same way for training, calibration and inference."""

from dataclasses import dataclass

import cv2
import numpy as np

PAD_VALUE = 114


@dataclass(frozen=True)
class Letterbox:
    """Where a photo of `width` x `height` lies in an input of `size` x `size`: scaled to fit, and centred."""

    width: int
    height: int
    size: int

    @property
    def scaled_wh(self) -> tuple[int, int]:
        scale = self.size / max(self.width, self.height)
        return max(1, round(self.width * scale)), max(1, round(self.height * scale))

    @property
    def offset_xy(self) -> tuple[int, int]:
        width, height = self.scaled_wh
        return (self.size - width) // 2, (self.size - height) // 2

    @property
    def scale_xyxy(self) -> np.ndarray:
        return np.tile(np.divide(self.scaled_wh, (self.width, self.height), dtype=np.float32), 2)

    def resize(self, image: np.ndarray) -> np.ndarray:
        # Bilinear sampling skips pixels beyond a factor of two, and small objects with them.
        shrinks_much = max(self.width, self.height) > 2 * self.size
        method = cv2.INTER_AREA if shrinks_much else cv2.INTER_LINEAR
        return cv2.resize(image, self.scaled_wh, interpolation=method)

    def pad(self, resized: np.ndarray) -> np.ndarray:
        (left, top), (width, height) = self.offset_xy, self.scaled_wh
        borders = top, self.size - height - top, left, self.size - width - left
        return cv2.copyMakeBorder(resized, *borders, cv2.BORDER_CONSTANT, value=(PAD_VALUE,) * 3)

    def to_photo(self, boxes_xyxy: np.ndarray) -> np.ndarray:
        """From input pixels to the photo's, clipped to the photo."""
        boxes = (boxes_xyxy - np.tile(self.offset_xy, 2)) / self.scale_xyxy
        return boxes.clip(0, [self.width, self.height] * 2)


def to_network_input(images: np.ndarray) -> np.ndarray:
    """uint8 (N, H, W, 3) to float32 (N, 3, H, W) in 0..1."""
    return np.ascontiguousarray(images.transpose(0, 3, 1, 2), dtype=np.float32) / np.float32(255)
