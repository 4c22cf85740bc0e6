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
    predicted = scores.shape[-1]
    named = len(session.metadata.classes)
    if predicted != named:
        raise InputError(f"{path}: its network has {predicted} classes, but its metadata names {named}")
    return session


class Predictor:
    """Finds objects in photos with an exported file.

    Args:
        model: The path of an ONNX, OpenVINO or ncnn file that slimlab wrote.
        runtime: What runs it, such as 'openvino' or 'onnxruntime:cuda'. By default, the one of its format.
        threads: How many the runtime uses. By default, one for each core.
        confidence: The least score of a detection. By default, the one that is stored in the file.

    Example:
        predictor = Predictor("int8.onnx")
        found = predictor(cv2.cvtColor(cv2.imread("field.jpg"), cv2.COLOR_BGR2RGB))
        for box, class_id in zip(found.boxes_xyxy, found.class_ids):
            print(predictor.classes[class_id], box)
    """

    def __init__(
        self,
        model: str | Path | Session,
        *,
        runtime: str | None = None,
        threads: int | None = None,
        confidence: float | None = None,
    ) -> None:
        if isinstance(model, str | Path):
            model = open_checked(Path(model), runtime, threads)
        if confidence is not None and not 0 < confidence <= 1:
            raise InputError(f"confidence: must be above 0 and at most 1, not {confidence}")
        self.session = model
        self.metadata = model.metadata
        self.classes = self.metadata.classes
        self.confidence = confidence or self.metadata.confidence

    def __call__(self, photo: np.ndarray) -> Detections:
        """`photo` is RGB, uint8 (height, width, 3). Boxes are in its pixels, and the best come first.

        A model that was trained on photos of more than 8 bits also takes those as they are stored.
        """
        view_candidates = []
        for images in self.inputs(photo):
            boxes_xyxy, scores = self.session(images)
            view_candidates.append(candidates(boxes_xyxy[0], scores[0], self.confidence, MAX_DETECTIONS))
        views = self.views(photo)
        return merge_views(
            views, view_candidates, self.metadata.tiling, self.metadata.nms_iou, MAX_DETECTIONS
        )

    def inputs(self, photo: np.ndarray) -> Iterator[np.ndarray]:
        """What the network is given, as batches of one: the whole photo, then any tiles."""
        photo = self._as_rgb8(photo)
        return (view.pad(view.resize(photo))[None] for view in self.views(photo))

    def views(self, photo: np.ndarray) -> tuple[Letterbox, ...]:
        """Where each of the `inputs` lies in the photo."""
        height, width = photo.shape[:2]
        return letterboxes(width, height, self.metadata.input_size, self.metadata.tiling)

    def _as_rgb8(self, photo: np.ndarray) -> np.ndarray:
        if isinstance(photo, np.ndarray) and photo.size > 0:
            is_rgb = photo.ndim == 3 and photo.shape[2] == 3
            is_grey = photo.ndim == 2
            has_more_bits = photo.dtype.kind in "uif" and photo.itemsize > 1
            if is_rgb and photo.dtype == np.uint8:
                return photo
            if (is_rgb or is_grey) and has_more_bits and self.metadata.pixel_range:
                return self.metadata.pixel_range.to_rgb8(photo)
        raise InputError("a photo must be an RGB array of uint8, of shape (height, width, 3)")
