"""A photo as 64 bits, of which few change when it is resized, saved again or brightened.

Models store these, so the calculation is part of the format of checkpoints and exported files.
"""

import cv2
import numpy as np

from slimlab.data.twins.thumbnails import Thumbnail, detail, resized

SIDE = 32
WINDOW = 7
FREQUENCIES = slice(4, 12)  # of the cosine transform, along each axis
MIN_CONTRAST = 0.02  # below this, the signs would be chance
BLANK = 0  # the sketch of a picture with nothing in it, which matches none

# Mirroring an image changes the sign of its odd frequencies along that axis.
_AXIS_SIGNS = np.ones(8), np.tile([1, -1], 4)
_MIRRORINGS = np.array([np.outer(down, across) for down in _AXIS_SIGNS for across in _AXIS_SIGNS])


def sketch(thumbnail: Thumbnail) -> np.ndarray:
    """uint64 (2, 8): of the whole photo and of its objects alone, in each of the eight flips and turns.

    The first of each row is the photo as it stands. Photos from a fixed camera differ only in the second row.
    """
    whole = detail(resized(thumbnail.grey, (SIDE, SIDE)), WINDOW)
    object_share = resized(thumbnail.object_mask().astype(np.float32), (SIDE, SIDE))
    return np.stack([_signs(whole), _signs(whole * object_share)])


def _signs(image: np.ndarray) -> np.ndarray:
    spectrum = cv2.dct(image)[FREQUENCIES, FREQUENCIES]
    if abs(spectrum).mean() < MIN_CONTRAST:
        return np.full(8, BLANK, np.uint64)
    variants = np.concatenate([spectrum * _MIRRORINGS, spectrum.T * _MIRRORINGS])
    return np.packbits(variants > 0).view("<u8")
