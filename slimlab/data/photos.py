"""Photos on disk: reading them upright, as 8-bit RGB."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageFile, ImageOps

from slimlab.core.errors import InputError
from slimlab.core.files import file_digest
from slimlab.inference.pixel_range import PixelRange

MAX_PIXELS = 300_000_000
DEEP_COLOUR = "RGB;16"  # Pillow has no mode for it, and would keep only each value's upper 8 bits
_SIDEWAYS = {5, 6, 7, 8}  # EXIF orientations that swap width and height

# Pillow warns at its own limit, and refuses twice as many pixels. Phones reach 200 million.
Image.MAX_IMAGE_PIXELS = MAX_PIXELS // 2
warnings.simplefilter("ignore", Image.DecompressionBombWarning)


@dataclass(frozen=True)
class Photo:
    path: Path
    width: int
    height: int
    orientation: int = 1  # the EXIF orientation that `read` undoes
    mode: str = "RGB"  # as stored
    pixel_range: PixelRange | None = None  # which a deep photo needs before it can be read

    @classmethod
    def open(cls, path: Path) -> "Photo":
        """Reads the header only."""
        with _opened(path) as image:
            width, height = image.size
            mode = DEEP_COLOUR if _has_deep_colour(image) else image.mode
            is_turned_by_decoder = image.format == "TIFF"
            orientation = 1 if is_turned_by_decoder else _orientation(image)
        if orientation in _SIDEWAYS:
            return cls(path, height, width, orientation, mode)
        return cls(path, width, height, orientation, mode)

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def sideways(self) -> bool:
        return self.orientation in _SIDEWAYS

    @property
    def is_deep(self) -> bool:
        """Whether it has more than 8 bits for each value."""
        return self.mode.startswith(("I", "F", DEEP_COLOUR))

    def read(self, enough_px: int | None = None) -> np.ndarray:
        if self.is_deep:
            return self._scaled(self.read_deep())
        with _opened(self.path) as image:
            if enough_px:  # a JPEG decodes several times faster at a half, a quarter or an eighth
                image.draft(None, (enough_px, enough_px))
            upright = self._upright(image)
            return np.asarray(upright if upright.mode == "RGB" else upright.convert("RGB"))

    def read_deep(self) -> np.ndarray:
        """The stored values of a deep photo: (height, width), or with 3 channels."""
        with _opened(self.path) as image:
            if self.mode != DEEP_COLOUR:
                return np.asarray(self._upright(image))
            turning = cv2.IMREAD_IGNORE_ORIENTATION if self.orientation == 1 else 0
            flags = cv2.IMREAD_COLOR | cv2.IMREAD_ANYDEPTH | turning
            pixels = cv2.imdecode(np.fromfile(self.path, np.uint8), flags)
            if pixels is None:
                raise ValueError("its pixels cannot be decoded")
            return cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB)

    def digest(self) -> str:
        return f"{self._file_digest}-{self.orientation}"

    @cached_property
    def _file_digest(self) -> str:
        return file_digest(self.path)

    def _upright(self, image: Image.Image) -> Image.Image:
        return image if self.orientation == 1 else ImageOps.exif_transpose(image)

    def _scaled(self, pixels: np.ndarray) -> np.ndarray:
        if self.pixel_range is None:
            raise InputError(f"{self.path}: has more than 8 bits, and no numbers to find their range by")
        try:
            return self.pixel_range.to_rgb8(pixels)
        except InputError as error:
            raise InputError(f"{self.path}: {error}") from None


@contextmanager
def _opened(path: Path) -> Iterator[ImageFile.ImageFile]:
    try:
        with Image.open(path) as image:
            yield image
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError, cv2.error) as error:
        cause = " ".join(str(error).split())
        raise InputError(f"{path}: not a readable image: {cause}") from None


def _orientation(image: Image.Image) -> int:
    return image.getexif().get(ExifTags.Base.Orientation, 1)


def _has_deep_colour(image: ImageFile.ImageFile) -> bool:
    is_colour = image.mode in ("RGB", "RGBA") and image.format in ("PNG", "TIFF")
    return is_colour and any(";16" in str(tile.args) for tile in image.tile)
