"""Reading and writing video, a frame at a time."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np

from slimlab.core.errors import InputError

VIDEO_SUFFIXES = {
    *(".mp4", ".mov", ".avi", ".mkv", ".m4v", ".webm", ".mpg", ".mpeg", ".wmv"),
    *(".3gp", ".flv", ".mts", ".m2ts"),
}
# A stated length can be this much too long, since it is often worked out from the duration and the rate.
_SLACK_SHARE = 0.02
_SLACK_FRAMES = 2
_EBML_ID = bytes.fromhex("1A45DFA3")
_SEGMENT_ID = bytes.fromhex("18538067")


class Video:
    def __init__(self, path: Path) -> None:
        self._path = path
        with _for_opencv(path) as name:
            self._capture = cv2.VideoCapture(name)
        found, self._frame = self._capture.read()
        if not found:
            raise InputError(f"{path}: not a readable video")
        self.fps = self._capture.get(cv2.CAP_PROP_FPS) or 25
        self.stated_frames = int(self._capture.get(cv2.CAP_PROP_FRAME_COUNT))
        self.size_wh = self._frame.shape[1::-1]
        self.frames_read = 0
        self._last_start_s = 0.0
        self._last_gap_s = 0.0

    def __iter__(self) -> Iterator[np.ndarray]:
        """Upright RGB frames."""
        while self._frame is not None:
            start_s = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            if start_s > self._last_start_s:
                self._last_gap_s = start_s - self._last_start_s
                self._last_start_s = start_s
            self.frames_read += 1
            yield cv2.cvtColor(self._frame, cv2.COLOR_BGR2RGB)
            self._frame = self._capture.read()[1]

    def is_cut_off(self) -> bool:
        """To be asked after the last frame."""
        slack_frames = _SLACK_SHARE * self.stated_frames + _SLACK_FRAMES
        if self.frames_read >= self.stated_frames - slack_frames:
            return False
        # Where the rate varies, a whole video has fewer frames than its duration and its nominal rate give.
        missing_s = self.stated_frames / self.fps - self._last_start_s - self._last_gap_s
        if abs(missing_s) <= slack_frames / self.fps + self._last_gap_s:
            return False
        return not _is_whole_matroska(self._path)

    @contextmanager
    def copy_to(self, path: Path) -> Iterator[Callable[[np.ndarray], None]]:
        """Yields a function that adds an RGB frame to an MP4 file of the same size and rate."""
        with _for_opencv(path) as name:
            writer = cv2.VideoWriter(name, cv2.VideoWriter.fourcc(*"mp4v"), self.fps, self.size_wh)
            if not writer.isOpened():
                raise OSError("OpenCV cannot write a video of this size or rate")
            try:
                yield lambda frame: writer.write(cv2.cvtColor(frame, cv2.COLOR_RGB2BGR))
            finally:
                writer.release()


@contextmanager
def _for_opencv(path: Path) -> Iterator[str]:
    """OpenCV crashes on a name that is not UTF-8, so it is given a link to such a file."""
    name = str(path.resolve())
    if os.fsencode(name) == name.encode("utf-8", "replace"):
        yield name
        return
    with tempfile.TemporaryDirectory() as folder:
        link = Path(folder, f"video{path.suffix}")
        link.symlink_to(name)
        yield str(link)


def _is_whole_matroska(path: Path) -> bool:
    """Its duration includes a longer sound track and a held last frame, so its size must tell (RFC 8794)."""
    with path.open("rb") as file:
        head = file.read(256)
        file.seek(-len(head), os.SEEK_END)
        tail = file.read()
    if not head.startswith(_EBML_ID) or _SEGMENT_ID not in head[:-12]:
        return False
    start = head.index(_SEGMENT_ID) + len(_SEGMENT_ID)
    width = 9 - head[start].bit_length()  # the first set bit marks how many bytes the number has
    segment_bytes = int.from_bytes(head[start : start + width]) % 2 ** (7 * width)
    is_filled = any(tail)  # an unfinished download can have its full size, and zeros at the end
    return is_filled and start + width + segment_bytes <= path.stat().st_size
