"""The copies of photos and videos, with their boxes drawn in, that `predict` writes."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from slimlab.api.predictions import Predictions
from slimlab.core.errors import SlimlabError
from slimlab.core.files import fitting_name
from slimlab.core.outputs import Outputs
from slimlab.data.media import PHOTO_SUFFIXES
from slimlab.data.video import VIDEO_SUFFIXES, Video
from slimlab.inference.detections import Detections
from slimlab.report.drawing import draw_boxes

MAX_JPEG_SIDE = 65_500


def copy_path(folder: Path, name: str) -> Path:
    """`name` is relative to the source. Its suffix stays, because a.png and a.jpg are different photos."""
    path = folder / name
    suffix = ".mp4" if path.suffix.lower() in VIDEO_SUFFIXES else ".jpg"
    # A name with two suffixes could be another photo's copy, as a.png.jpg is a.png's.
    has_two_suffixes = Path(path.stem).suffix.lower() in PHOTO_SUFFIXES | VIDEO_SUFFIXES
    if path.suffix == suffix and not has_two_suffixes:
        return path
    return path.with_name(fitting_name(path.name, suffix))


class AnnotatedCopies:
    """A copy that cannot be written is noted in `result.unwritten`, and stops nothing."""

    def __init__(self, result: Predictions, outputs: Outputs) -> None:
        self._result = result
        self._outputs = outputs

    def draw(self, image: np.ndarray, found: Detections) -> np.ndarray:
        """A copy of RGB `image` with each box, its class and its score."""
        classes = self._result.classes
        labels = [
            f"{classes[class_id]} {score:.2f}"
            for class_id, score in zip(found.class_ids, found.scores, strict=True)
        ]
        drawn = image.copy()
        draw_boxes(drawn, found.boxes_xyxy, found.class_ids, labels)
        return drawn

    def save_photo(self, name: str, drawn: np.ndarray) -> None:
        """Writes the copy of the photo `name`, scaled down if JPEG cannot hold its size."""
        height, width = drawn.shape[:2]
        scale = MAX_JPEG_SIDE / max(height, width)
        if scale < 1:
            size_wh = (max(1, int(width * scale)), max(1, int(height * scale)))
            drawn = cv2.resize(drawn, size_wh, interpolation=cv2.INTER_AREA)
        with self._noting_failure(), self._outputs.writing(copy_path(self._result.folder, name)) as scratch:
            Image.fromarray(drawn).save(scratch, "JPEG", quality=90)

    @contextmanager
    def of_video(self, name: str, video: Video) -> Iterator[Callable[[np.ndarray], None] | None]:
        """Yields a function that adds a drawn frame, or None if the copy cannot be begun."""
        add_frame = None
        with ExitStack() as open_copy:
            with self._noting_failure(), ExitStack() as opening:
                scratch = opening.enter_context(self._outputs.writing(copy_path(self._result.folder, name)))
                add_frame = opening.enter_context(video.copy_to(scratch))
                open_copy.push(opening.pop_all())
            yield add_frame
            with self._noting_failure():
                open_copy.close()

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except SlimlabError as error:
            self._result.unwritten.append(str(error))
