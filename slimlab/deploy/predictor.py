"""From a photo to boxes with an exported file. For ONNX it needs only numpy, OpenCV and ONNX Runtime."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from slimlab.core.detections import Detections, candidates
from slimlab.core.errors import InputError
from slimlab.core.letterbox import Letterbox, letterboxes
from slimlab.core.merging import merge_views
from slimlab.deploy import runtimes

MAX_DETECTIONS = 100_000


class Predictor:
    def __init__(
        self,
        model: str | Path | runtimes.Session,
        *,
        runtime: str | None = None,
        threads: int | None = None,
        confidence: float | None = None,
    ) -> None:
        """`model` is an exported file. Thresholds and tiling are the file's, unless `confidence` is given."""
        if isinstance(model, str | Path):
            path = Path(model)
            model = runtimes.runtime(runtimes.runtime_for(path, runtime)).load(path, threads)
        if confidence is not None and not 0 < confidence <= 1:
            raise InputError(f"confidence: must be above 0 and at most 1, not {confidence}")
        self.session, self.metadata = model, model.metadata
        self.classes = self.metadata.classes
        self.confidence = confidence or self.metadata.confidence

    def __call__(self, photo: np.ndarray) -> Detections:
        """`photo` is RGB, uint8 (height, width, 3). Boxes are in its pixels, and the best come first."""
        outputs, about = map(self.session, self.inputs(photo)), self.metadata
        seen = [candidates(boxes[0], scores[0], self.confidence, MAX_DETECTIONS) for boxes, scores in outputs]
        return merge_views(self.views(photo), seen, about.tiling, about.nms_iou, MAX_DETECTIONS)

    def inputs(self, photo: np.ndarray) -> Iterator[np.ndarray]:
        """What the network is given: the whole photo, then any tiles."""
        if getattr(photo, "dtype", None) != np.uint8 or photo.shape[2:] != (3,) or not photo.size:
            raise InputError("a photo must be an RGB array of uint8, of shape (height, width, 3)")
        return (view.pad(view.resize(photo))[None] for view in self.views(photo))

    def views(self, photo: np.ndarray) -> tuple[Letterbox, ...]:
        return letterboxes(photo.shape[1], photo.shape[0], self.metadata.input_size, self.metadata.tiling)
