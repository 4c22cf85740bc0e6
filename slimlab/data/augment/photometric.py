"""Augmentations that change pixels and leave boxes alone."""

from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from slimlab.core.options import Options

Chance = Annotated[float, Field(ge=0, le=1)]
Spread = Annotated[float, Field(ge=0, lt=1)]  # a factor between 1 - s and 1 + s


class Photometric(Options):
    brightness: Spread = 0.3
    contrast: Spread = 0
    saturation: Spread = 0
    hue: float = Field(0, ge=0, le=0.5)  # of the colour circle, each way
    clahe: Chance = 0
    median_blur: Chance = 0
    gaussian_noise: Chance = 0
    gamma_noise: Chance = 0


def color_jitter(image: np.ndarray, options: Photometric, rng: np.random.Generator) -> np.ndarray:
    """uint8 RGB in and out."""
    gain, contrast, saturation = 1 + rng.uniform(-1, 1, 3) * (
        options.brightness,
        options.contrast,
        options.saturation,
    )
    clahe, blur, gaussian, gamma = rng.random(4)
    if options.hue or options.saturation:
        levels = np.arange(256)
        hues = (levels + round(180 * options.hue * rng.uniform(-1, 1))) % 180
        table = np.stack([hues, (levels * saturation).clip(max=255), levels], axis=1).astype(np.uint8)
        image = cv2.cvtColor(cv2.LUT(cv2.cvtColor(image, cv2.COLOR_RGB2HSV), table[None]), cv2.COLOR_HSV2RGB)
    if clahe < options.clahe:
        lab = cv2.cvtColor(image, cv2.COLOR_RGB2LAB)
        lab[..., 0] = cv2.createCLAHE(rng.uniform(1, 4)).apply(lab[..., 0])
        image = cv2.cvtColor(lab, cv2.COLOR_LAB2RGB)
    if blur < options.median_blur:
        image = cv2.medianBlur(image, 3)
    if gaussian < options.gaussian_noise:
        image = _clipped(image + rng.uniform(3, 10) * rng.standard_normal(image.shape, np.float32))
    if gamma < options.gamma_noise:  # speckle: each pixel is multiplied by a gamma variate of mean 1
        shape = rng.uniform(100, 400)
        image = _clipped(image * rng.standard_gamma(shape, (*image.shape[:2], 1), np.float32) / shape)
    mean = np.mean(cv2.mean(image)[:3]) if options.contrast else 0
    return cv2.addWeighted(image, gain * contrast, image, 0, gain * (1 - contrast) * mean)


def _clipped(image: np.ndarray) -> np.ndarray:
    return image.round().clip(0, 255).astype(np.uint8)
