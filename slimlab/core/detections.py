"""What a detector found in one image, and the non-maximum suppression that picks it."""

from dataclasses import dataclass

import cv2
import numpy as np

NMS_IOU = 0.5
MIN_SCORE = 0.001
CANDIDATES_PER_DETECTION = 10


@dataclass(frozen=True)
class Detections:
    boxes_xyxy: np.ndarray  # (n, 4)
    scores: np.ndarray  # (n,)
    class_ids: np.ndarray  # (n,)


def to_xywh(boxes_xyxy: np.ndarray) -> np.ndarray:
    """Corners to top-left corner and size."""
    return np.concatenate([boxes_xyxy[:, :2], boxes_xyxy[:, 2:] - boxes_xyxy[:, :2]], axis=1)


def suppress(boxes_xyxy: np.ndarray, scores: np.ndarray, max_detections: int) -> Detections:
    """Class-wise NMS of one image's `boxes_xyxy` (A, 4) and `scores` (A, classes). The best come first."""
    rows, class_ids = np.nonzero(scores > MIN_SCORE)
    order = np.argsort(-scores[rows, class_ids], kind="stable")[: max_detections * CANDIDATES_PER_DETECTION]
    rows, class_ids = rows[order], class_ids[order]
    boxes, best = boxes_xyxy[rows], scores[rows, class_ids]
    kept = cv2.dnn.NMSBoxesBatched(to_xywh(boxes), best, class_ids.astype(np.int32), 0, NMS_IOU)
    keep = np.asarray(kept, dtype=int)[:max_detections]
    return Detections(boxes[keep], best[keep], class_ids[keep])
