"""Photos on disk: reading them upright."""

import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageOps

from slimlab.core.errors import InputError
from slimlab.core.files import file_digest

MAX_PIXELS = 300_000_000
_SIDEWAYS = {5, 6, 7, 8}  # EXIF orientations that swap width and height
_UNREADABLE = (OSError, SyntaxError, ValueError, Image.DecompressionBombError)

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

    @classmethod
    def open(cls, path: Path) -> "Photo":
        """Reads the header only."""
        try:
            with Image.open(path) as image:
                (width, height), mode = image.size, image.mode
                # Pillow turns a TIFF by itself.
                orientation = (
                    1 if image.format == "TIFF" else image.getexif().get(ExifTags.Base.Orientation, 1)
                )
                if orientation in _SIDEWAYS:
                    width, height = height, width
        except _UNREADABLE as error:
            raise InputError(f"{path}: not a readable image: {error}") from None
        return cls(path, width, height, orientation, mode)

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def sideways(self) -> bool:
        return self.orientation in _SIDEWAYS

    def read(self, enough_px: int | None = None) -> np.ndarray:
        try:
            with Image.open(self.path) as stored:
                if enough_px:  # a JPEG decodes several times faster at a half, a quarter or an eighth
                    stored.draft(None, (enough_px, enough_px))
                image = stored if self.orientation == 1 else ImageOps.exif_transpose(stored)
                if image.mode.startswith("I;16"):  # Pillow would clip these at 255 instead of scaling
                    image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
                return np.asarray(image.convert("RGB"))
        except _UNREADABLE as error:
            raise InputError(f"{self.path}: not a readable image: {error}") from None

    def digest(self) -> str:
        return f"{file_digest(self.path)}-{self.orientation}"
