"""Finds the range of a set's photos of more than 8 bits. Their files do not state it."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from slimlab.core.errors import InputError
from slimlab.core.parallel import map_in_chunks
from slimlab.data.dataset import Sample
from slimlab.data.photos import Photo
from slimlab.inference.pixel_range import PixelRange

MIN_USED_SHARE = 0.25  # of a bit depth's values; photos that use fewer are stretched, as thermal ones need
MIN_LEVELS = 12  # of 255: a photo with less contrast is as good as blank
MAX_BLANK_SHARE = 0.1


def fit_range(photos: Sequence[Photo]) -> PixelRange | None:
    """One range for all that are deep, or None if none is. Raises if no one range suits them."""
    deep = [photo for photo in photos if photo.is_deep]
    measured = [pair for pair in zip(deep, map_in_chunks(_extremes, deep), strict=True) if pair[1]]
    if not measured:
        return None
    lows, highs = np.array([extremes for _, extremes in measured]).T
    pixel_range = _range_for(float(lows.min()), float(highs.max()))
    levels = 255 * (highs - lows) / (pixel_range.white - pixel_range.black)
    (blank,) = np.nonzero((levels > 0) & (levels < MIN_LEVELS))
    if len(blank) > MAX_BLANK_SHARE * len(measured):
        faint = blank[0]
        raise InputError(
            f"{measured[faint][0].path}: its pixels go from {lows[faint]:g} to {highs[faint]:g}, but the "
            f"range of all photos is {pixel_range}, so {len(blank)} would be blank; save all at one bit depth"
        )
    return pixel_range


def with_range(sample: Sample, pixel_range: PixelRange | None) -> Sample:
    if isinstance(sample.picture, Photo) and sample.picture.is_deep:
        return replace(sample, picture=replace(sample.picture, pixel_range=pixel_range))
    return sample


def _extremes(photo: Photo) -> tuple[float, float] | None:
    """Its darkest and brightest value, apart from single dead or hot pixels."""
    try:
        pixels = photo.read_deep().astype(np.float32)
    except InputError:  # whoever reads it next reports that
        return None
    is_number = abs(pixels) < 1e30  # maps mark missing data with NaN, or with the lowest float
    if not is_number.any():
        return None
    pixels[~is_number] = np.median(pixels[is_number][::7])
    smoothed = cv2.medianBlur(pixels, 3)
    return float(smoothed.min()), float(smoothed.max())


def _range_for(low: float, high: float) -> PixelRange:
    """That of the smallest bit depth which holds the values, or 0 to 1, unless they use little of it."""
    white = 2 ** max(1, math.ceil(math.log2(max(high, 0) + 1))) - 1
    fits = low >= 0 and high - low >= MIN_USED_SHARE * white
    return PixelRange(0, white) if fits or low == high else PixelRange(low, high)
