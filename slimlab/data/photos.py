"""Photos on disk: finding them, and reading them upright."""

import os
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageOps

from slimlab.core.errors import InputError
from slimlab.core.files import file_digest

IMAGE_SUFFIXES = {".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp"}
_SIDEWAYS = {5, 6, 7, 8}  # EXIF orientations that swap width and height
_UNREADABLE = (OSError, SyntaxError, ValueError, Image.DecompressionBombError)

# Pillow warns from 89 megapixels, which phones reach, and refuses twice as many.
warnings.simplefilter("ignore", Image.DecompressionBombWarning)


@dataclass(frozen=True)
class Photo:
    path: Path
    width: int
    height: int
    orientation: int = 1  # the EXIF orientation that `read` undoes

    @classmethod
    def open(cls, path: Path) -> "Photo":
        """Reads the header only."""
        try:
            with Image.open(path) as image:
                width, height = image.size
                orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
                if orientation in _SIDEWAYS:
                    width, height = height, width
        except _UNREADABLE as error:
            raise InputError(f"{path}: not a readable image: {error}") from None
        return cls(path, width, height, orientation)

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def sideways(self) -> bool:
        return self.orientation in _SIDEWAYS

    def read(self) -> np.ndarray:
        try:
            with Image.open(self.path) as stored:
                image = stored if self.orientation == 1 else ImageOps.exif_transpose(stored)
                if image.mode.startswith("I;16"):  # Pillow would clip these at 255 instead of scaling
                    image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
                return np.asarray(image.convert("RGB"))
        except _UNREADABLE as error:
            raise InputError(f"{self.path}: not a readable image: {error}") from None

    def digest(self) -> str:
        return f"{file_digest(self.path)}-{self.orientation}"


def list_files(root: Path) -> list[Path]:
    """Every file below `root`, sorted, without hidden files and what macOS leaves in archives."""
    files: list[Path] = []
    visited = set(root.resolve().parents)
    for folder, subfolders, names in os.walk(root, followlinks=True):
        if (real := Path(folder).resolve()) in visited:  # links can lead in circles
            subfolders.clear()
            continue
        visited.add(real)
        subfolders[:] = sorted(name for name in subfolders if not name.startswith((".", "__MACOSX")))
        files += [Path(folder, name) for name in names if not name.startswith(".")]
    return sorted(files)


def with_suffix(files: list[Path], *suffixes: str) -> list[Path]:
    return [file for file in files if file.suffix.lower() in suffixes]
