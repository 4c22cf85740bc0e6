"""Reading and writing video, a frame at a time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np

from slimlab.core.errors import InputError, SlimlabError
from slimlab.core.files import replacing

VIDEO_SUFFIXES = {".mp4", ".mov", ".avi", ".mkv", ".m4v", ".webm", ".mpg", ".mpeg", ".wmv"}


class Video:
    def __init__(self, path: Path) -> None:
        self._capture = cv2.VideoCapture(str(path.resolve()))
        found, self._frame = self._capture.read()
        if not found:
            raise InputError(f"{path}: not a readable video")
        self.fps = self._capture.get(cv2.CAP_PROP_FPS) or 25
        self.stated_frames = int(self._capture.get(cv2.CAP_PROP_FRAME_COUNT))
        self.size_wh = self._frame.shape[1::-1]

    def __iter__(self) -> Iterator[np.ndarray]:
        """Upright RGB frames."""
        while self._frame is not None:
            yield cv2.cvtColor(self._frame, cv2.COLOR_BGR2RGB)
            self._frame = self._capture.read()[1]

    @contextmanager
    def copy_to(self, path: Path) -> Iterator[Callable[[np.ndarray], None]]:
        """Yields a function that adds an RGB frame to an MP4 file of the same size and rate."""
        with replacing(path) as scratch:
            writer = cv2.VideoWriter(
                str(scratch.resolve()), cv2.VideoWriter.fourcc(*"mp4v"), self.fps, self.size_wh
            )
            if not writer.isOpened():
                raise SlimlabError(f"{path}: OpenCV cannot write this video")
            try:
                yield lambda frame: writer.write(cv2.cvtColor(frame, cv2.COLOR_RGB2BGR))
            finally:
                writer.release()
