"""What a detector found in one image, and the non-maximum suppression that picks it."""

from collections.abc import Sequence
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

    def __len__(self) -> int:
        return len(self.scores)

    def __getitem__(self, rows: np.ndarray) -> "Detections":
        return Detections(self.boxes_xyxy[rows], self.scores[rows], self.class_ids[rows])

    @classmethod
    def joined(cls, parts: Sequence["Detections"]) -> "Detections":
        columns = zip(*((part.boxes_xyxy, part.scores, part.class_ids) for part in parts), strict=True)
        return cls(*map(np.concatenate, columns))


def to_xywh(boxes_xyxy: np.ndarray) -> np.ndarray:
    """Corners to top-left corner and size."""
    return np.concatenate([boxes_xyxy[:, :2], boxes_xyxy[:, 2:] - boxes_xyxy[:, :2]], axis=1)


def areas(boxes_xyxy: np.ndarray) -> np.ndarray:
    return (boxes_xyxy[:, 2] - boxes_xyxy[:, 0]) * (boxes_xyxy[:, 3] - boxes_xyxy[:, 1])


def shared_areas(ours_xyxy: np.ndarray, theirs_xyxy: np.ndarray) -> np.ndarray:
    """(n, m), of each pair."""
    ours, theirs = ours_xyxy.T[:, :, None], theirs_xyxy.T[:, None]
    width, height = (np.minimum(ours[2:], theirs[2:]) - np.maximum(ours[:2], theirs[:2])).clip(0)
    return width * height


def ious(ours_xyxy: np.ndarray, theirs_xyxy: np.ndarray) -> np.ndarray:
    shared = shared_areas(ours_xyxy, theirs_xyxy)
    return shared / (areas(ours_xyxy)[:, None] + areas(theirs_xyxy) - shared).clip(1e-12)


def candidates(boxes_xyxy: np.ndarray, scores: np.ndarray, min_score: float, limit: int) -> Detections:
    """The best of one image's `boxes_xyxy` (A, 4) and `scores` (A, classes), for `limit` detections."""
    rows, class_ids = np.nonzero(scores >= min_score)
    order = np.argsort(-scores[rows, class_ids], kind="stable")[: limit * CANDIDATES_PER_DETECTION]
    rows, class_ids = rows[order], class_ids[order]
    return Detections(boxes_xyxy[rows], scores[rows, class_ids], class_ids)


def suppress(found: Detections, nms_iou: float, limit: int) -> Detections:
    """Class-wise NMS. The best come first.

    Its time is quadratic and worse boxes change nothing for better ones, so it tries the best few first.
    """
    order, count = np.argsort(-found.scores, kind="stable"), 2 * limit
    while True:
        best = found[order[:count]]
        boxes, class_ids = to_xywh(best.boxes_xyxy), best.class_ids.astype(np.int32)
        kept = cv2.dnn.NMSBoxesBatched(boxes, best.scores, class_ids, 0, nms_iou)
        if len(kept) >= limit or count >= len(found):
            return best[np.asarray(kept, dtype=int)[:limit]]
        count *= 2
