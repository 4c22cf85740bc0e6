"""Collecting a page's figures, as pictures inside it and as files beside it."""

import base64
import re
from typing import NamedTuple

from matplotlib.axes import Axes

from slimlab.core.files import fitting_name
from slimlab.report.canvas import as_png, as_svg

_MAX_STEM_LENGTH = 100


class Picture(NamedTuple):
    title: str
    svg_base64: str


class Gallery:
    """Turns figures into pictures for the page and, with `keep_files`, into SVG and PNG files."""

    def __init__(self, keep_files: bool) -> None:
        self.files: dict[str, bytes] = {}  # by file name
        self.name_prefix = ""  # keeps the figures of several runs apart
        self._keep_files = keep_files
        self._taken_stems: set[str] = set()

    def add(self, name: str, title: str, axes: Axes) -> Picture:
        """`name` is for the files, and `title` for the page."""
        svg = as_svg(axes)
        if self._keep_files:
            stem = self._new_stem(name)
            self.files[fitting_name(stem, ".svg")] = svg
            self.files[fitting_name(stem, ".png")] = as_png(axes)
        return Picture(title, base64.b64encode(svg).decode())

    def _new_stem(self, name: str) -> str:
        """It is safe as a file name, and unique even on a file system that ignores case."""
        stem = re.sub(r"[^\w.+-]+", "_", self.name_prefix + name)
        stem = stem.lstrip(".")[-_MAX_STEM_LENGTH:]
        while stem.casefold() in self._taken_stems:
            stem += "_"
        self._taken_stems.add(stem.casefold())
        return stem
