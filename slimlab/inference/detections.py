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
    """One row for each object. Indexing with an array of rows, or with a mask, gives those rows."""

    boxes_xyxy: np.ndarray  # (n, 4)
    scores: np.ndarray  # (n,)
    class_ids: np.ndarray  # (n,)

    def __len__(self) -> int:
        return len(self.scores)

    def __getitem__(self, rows: np.ndarray) -> "Detections":
        return Detections(self.boxes_xyxy[rows], self.scores[rows], self.class_ids[rows])

    @classmethod
    def joined(cls, parts: Sequence["Detections"]) -> "Detections":
        """The rows of all `parts`, one after the other."""
        return cls(
            np.concatenate([part.boxes_xyxy for part in parts]),
            np.concatenate([part.scores for part in parts]),
            np.concatenate([part.class_ids for part in parts]),
        )

    def best_first(self) -> "Detections":
        """Sorted by score. Rows with equal scores keep their order."""
        return self[np.argsort(-self.scores, kind="stable")]

    def rows_by_class(self) -> list[np.ndarray]:
        """The rows of each class that is present, in their order."""
        present = np.flatnonzero(np.bincount(self.class_ids))
        return [np.flatnonzero(self.class_ids == class_id) for class_id in present]


def box_sizes(boxes_xyxy: np.ndarray) -> np.ndarray:
    """(n, 4) to the widths and heights (n, 2)."""
    return boxes_xyxy[:, 2:] - boxes_xyxy[:, :2]


def to_xywh(boxes_xyxy: np.ndarray) -> np.ndarray:
    """Corners to top-left corner and size."""
    return np.concatenate([boxes_xyxy[:, :2], box_sizes(boxes_xyxy)], axis=1)


def areas(boxes_xyxy: np.ndarray) -> np.ndarray:
    """(n, 4) to (n,)."""
    widths, heights = box_sizes(boxes_xyxy).T
    return widths * heights


def shared_areas(ours_xyxy: np.ndarray, theirs_xyxy: np.ndarray) -> np.ndarray:
    """The intersections (n, m) of each of n boxes with each of m."""
    ours = ours_xyxy.T[:, :, None]  # (4, n, 1)
    theirs = theirs_xyxy.T[:, None]  # (4, 1, m)
    top_left = np.maximum(ours[:2], theirs[:2])
    bottom_right = np.minimum(ours[2:], theirs[2:])
    widths, heights = (bottom_right - top_left).clip(0)
    return widths * heights


def ious(ours_xyxy: np.ndarray, theirs_xyxy: np.ndarray) -> np.ndarray:
    """The intersection over union (n, m) of each of n boxes with each of m."""
    intersections = shared_areas(ours_xyxy, theirs_xyxy)
    unions = areas(ours_xyxy)[:, None] + areas(theirs_xyxy) - intersections
    return intersections / unions.clip(1e-12)


def candidates(boxes_xyxy: np.ndarray, scores: np.ndarray, min_score: float, limit: int) -> Detections:
    """From one image's `boxes_xyxy` (A, 4) and `scores` (A, classes), enough for `limit` detections a class.

    The best come first.
    """
    passing = scores >= min_score
    most_per_class = limit * CANDIDATES_PER_DETECTION
    crowded_classes = np.flatnonzero(passing.sum(axis=0) > most_per_class)
    for class_id in crowded_classes:
        rows_best_first = np.argsort(-scores[:, class_id], kind="stable")
        passing[rows_best_first[most_per_class:], class_id] = False
    rows, class_ids = np.nonzero(passing)
    return Detections(boxes_xyxy[rows], scores[rows, class_ids], class_ids).best_first()


def suppress(found: Detections, nms_iou: float, limit: int) -> Detections:
    """Class-wise NMS, which keeps up to `limit` of each class. The best come first, in `found` too."""
    boxes_xywh = to_xywh(found.boxes_xyxy)
    is_kept = np.zeros(len(found), bool)
    for rows in found.rows_by_class():
        survivors = _survivors(boxes_xywh[rows], found.scores[rows], nms_iou, limit)
        is_kept[rows[survivors]] = True
    return found[is_kept]


def _survivors(boxes_xywh: np.ndarray, scores: np.ndarray, nms_iou: float, limit: int) -> np.ndarray:
    """NMS takes quadratic time and worse boxes change nothing for better ones, so the best few go first."""
    count = 2 * limit
    while True:
        kept = cv2.dnn.NMSBoxes(boxes_xywh[:count], scores[:count], 0, nms_iou)
        if len(kept) >= limit or count >= len(scores):
            return np.asarray(kept, dtype=int)[:limit]
        count *= 2
