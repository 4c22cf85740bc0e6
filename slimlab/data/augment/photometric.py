"""Augmentations that change pixels and leave boxes alone."""

from typing import Annotated

import cv2
import numpy as np
from pydantic import Field

from slimlab.core.options import Options

_HUES = 180  # on OpenCV's colour circle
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
    """Changes colours, light and noise at random. uint8 RGB in and out."""
    spreads = options.brightness, options.contrast, options.saturation
    gain, contrast, saturation = 1 + rng.uniform(-1, 1, 3) * spreads
    chances = options.clahe, options.median_blur, options.gaussian_noise, options.gamma_noise
    with_clahe, with_blur, with_grain, with_speckle = rng.random(4) < chances

    if options.hue or options.saturation:
        hue_shift = round(_HUES * options.hue * rng.uniform(-1, 1))
        image = _recoloured(image, hue_shift, saturation)
    if with_clahe:
        image = _equalised(image, clip_limit=rng.uniform(1, 4))
    if with_blur:
        image = cv2.medianBlur(image, 3)
    if with_grain:
        deviation = rng.uniform(3, 10)
        image = _clipped(image + deviation * rng.standard_normal(image.shape, np.float32))
    if with_speckle:  # each pixel is multiplied by a gamma variate of mean 1
        shape = rng.uniform(100, 400)
        variates = rng.standard_gamma(shape, (*image.shape[:2], 1), np.float32)
        image = _clipped(image * variates / shape)

    # Contrast stretches the levels about their mean, and the gain then scales them all.
    mean = np.mean(cv2.mean(image)[:3]) if options.contrast else 0
    offset = gain * (1 - contrast) * mean
    return cv2.addWeighted(image, gain * contrast, image, 0, offset)


def _recoloured(image: np.ndarray, hue_shift: int, saturation: float) -> np.ndarray:
    levels = np.arange(256)
    hues = (levels + hue_shift) % _HUES
    saturations = (levels * saturation).clip(max=255)
    table = np.stack([hues, saturations, levels], axis=1).astype(np.uint8)
    hsv = cv2.cvtColor(image, cv2.COLOR_RGB2HSV)
    return cv2.cvtColor(cv2.LUT(hsv, table[None]), cv2.COLOR_HSV2RGB)


def _equalised(image: np.ndarray, clip_limit: float) -> np.ndarray:
    """CLAHE on the lightness alone."""
    lab = cv2.cvtColor(image, cv2.COLOR_RGB2LAB)
    lab[..., 0] = cv2.createCLAHE(clip_limit).apply(lab[..., 0])
    return cv2.cvtColor(lab, cv2.COLOR_LAB2RGB)


def _clipped(image: np.ndarray) -> np.ndarray:
    return image.round().clip(0, 255).astype(np.uint8)
