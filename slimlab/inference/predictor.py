"""From a photo to boxes with an exported file. For ONNX it needs only numpy, OpenCV and ONNX Runtime."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from slimlab.core.errors import InputError
from slimlab.inference.detections import Detections, candidates
from slimlab.inference.letterbox import Letterbox, letterboxes
from slimlab.inference.runtimes import Session, load_session
from slimlab.inference.tiles import merge_views

MAX_DETECTIONS = 100_000


def open_checked(path: Path, runtime: str | None, threads: int | None) -> Session:
    """Loads a user's exported file, and tries whether its network is the one that its metadata describes."""
    session = load_session(path, runtime, threads)
    try:
        _, scores = session(session.metadata.blank_input())
    except Exception:  # the runtimes' errors share no narrower base class
        raise InputError(f"{path}: its network does not take the input size in its metadata") from None
    named = len(session.metadata.classes)
    if scores.shape[-1] != named:
        raise InputError(
            f"{path}: its network has {scores.shape[-1]} classes, but its metadata names {named}"
        )
    return session


class Predictor:
    def __init__(
        self,
        model: str | Path | Session,
        *,
        runtime: str | None = None,
        threads: int | None = None,
        confidence: float | None = None,
    ) -> None:
        """`model` is an exported file. Thresholds and tiling are the file's, unless `confidence` is given."""
        if isinstance(model, str | Path):
            model = open_checked(Path(model), runtime, threads)
        if confidence is not None and not 0 < confidence <= 1:
            raise InputError(f"confidence: must be above 0 and at most 1, not {confidence}")
        self.session, self.metadata = model, model.metadata
        self.classes = self.metadata.classes
        self.confidence = confidence or self.metadata.confidence

    def __call__(self, photo: np.ndarray) -> Detections:
        """`photo` is RGB, uint8 (height, width, 3). Boxes are in its pixels, and the best come first.

        A model that was trained on photos of more than 8 bits also takes those as they are stored.
        """
        outputs, about = map(self.session, self.inputs(photo)), self.metadata
        seen = [candidates(boxes[0], scores[0], self.confidence, MAX_DETECTIONS) for boxes, scores in outputs]
        return merge_views(self.views(photo), seen, about.tiling, about.nms_iou, MAX_DETECTIONS)

    def inputs(self, photo: np.ndarray) -> Iterator[np.ndarray]:
        """What the network is given: the whole photo, then any tiles."""
        photo = self._as_rgb8(photo)
        return (view.pad(view.resize(photo))[None] for view in self.views(photo))

    def views(self, photo: np.ndarray) -> tuple[Letterbox, ...]:
        return letterboxes(photo.shape[1], photo.shape[0], self.metadata.input_size, self.metadata.tiling)

    def _as_rgb8(self, photo: np.ndarray) -> np.ndarray:
        is_array = isinstance(photo, np.ndarray) and photo.ndim >= 2 and photo.size > 0
        if is_array and photo.dtype == np.uint8 and photo.shape[2:] == (3,):
            return photo
        is_deep = (
            is_array and photo.dtype.kind in "uif" and photo.itemsize > 1 and photo.shape[2:] in ((), (3,))
        )
        if is_deep and self.metadata.pixel_range:
            return self.metadata.pixel_range.to_rgb8(photo)
        raise InputError("a photo must be an RGB array of uint8, of shape (height, width, 3)")
