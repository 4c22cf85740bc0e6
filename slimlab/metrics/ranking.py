"""All detections of a split by score, and the precision at each recall that follows.

COCO's own evaluators keep over a kilobyte for each detection, and cannot weigh photos for a bootstrap.
"""

from collections.abc import Sequence

import numpy as np

from slimlab.data.dataset import Sample
from slimlab.inference.detections import Detections
from slimlab.metrics.matching import ANY_SIZE, IGNORED, Sizes, counted_labels, match

IOUS = np.linspace(0.5, 0.95, 10).tolist()
RECALLS = np.linspace(0, 1, 101)
HIT = 0  # in place of the index of the label that a detection found
_CHUNK_VALUES = 2**22  # bounds the table of resamples by detections


class Ranking:
    """The detections of all photos, the best first, each matched to the labels of its photo.

    `scores`, `class_ids` and `photo_ids` are (detections,). `outcomes` is (sizes, IOUS, detections), of
    HIT, FALSE or IGNORED. `label_class_ids` and `label_photo_ids` are (labels,), and `label_is_counted` is
    (sizes, labels).
    """

    def __init__(
        self, samples: Sequence[Sample], found: Sequence[Detections], sizes: Sizes = (ANY_SIZE,)
    ) -> None:
        detections = Detections.joined(found)
        best_first = np.argsort(-detections.scores, kind="stable")
        photo_ids = np.arange(len(samples))
        self.scores = detections.scores[best_first]
        self.class_ids = detections.class_ids[best_first]
        self.photo_ids = photo_ids.repeat([len(in_photo) for in_photo in found])[best_first]

        outcomes_by_photo = []
        for sample, in_photo in zip(samples, found, strict=True):
            matches = match(sample, in_photo, IOUS, sizes)
            outcomes_by_photo.append(matches.clip(max=HIT).astype(np.int8))
        self.outcomes = np.concatenate(outcomes_by_photo, axis=2)[..., best_first]

        self.label_photo_ids = photo_ids.repeat([len(sample.class_ids) for sample in samples])
        self.label_class_ids = np.concatenate([sample.class_ids for sample in samples])
        self.label_is_counted = np.hstack([counted_labels(sample, sizes) for sample in samples])

    def precisions(self, class_id: int, photo_weights: np.ndarray, size_index: int = 0) -> np.ndarray:
        """One class's precision as (resamples, IOUS, RECALLS), or NaN where none of its labels counts.

        In resample r, photo i counts `photo_weights[r, i]` times.
        """
        resample_count, photo_count = photo_weights.shape
        to_find = self.label_is_counted[size_index] & (self.label_class_ids == class_id)
        labels_per_photo = np.bincount(self.label_photo_ids[to_find], minlength=photo_count)
        label_counts = photo_weights @ labels_per_photo  # (resamples,)

        rows = self._rows_down_to_last_hit(class_id, size_index)
        outcomes = self.outcomes[size_index][:, rows]
        photo_ids = self.photo_ids[rows]

        chunk_count = 1 + (resample_count - 1) * len(rows) // _CHUNK_VALUES
        curves = []
        for resamples in np.array_split(np.arange(resample_count), chunk_count):
            detection_weights = photo_weights[resamples][:, photo_ids]
            curves.append(_precision_curves(outcomes, detection_weights, label_counts[resamples]))
        return np.concatenate(curves)

    def _rows_down_to_last_hit(self, class_id: int, size_index: int) -> np.ndarray:
        """The indices of a class's detections. Those below its last hit change no precision."""
        rows = np.flatnonzero(self.class_ids == class_id)
        hits_at_any_iou = (self.outcomes[size_index][:, rows] == HIT).any(axis=0)
        last_hit = np.flatnonzero(hits_at_any_iou).max(initial=-1)
        return rows[: last_hit + 1]


def _precision_curves(outcomes: np.ndarray, weights: np.ndarray, label_counts: np.ndarray) -> np.ndarray:
    """COCO's interpolated precision (resamples, IOUS, RECALLS).

    `outcomes` is (IOUS, detections), `weights` is (resamples, detections), and `label_counts` (resamples,).
    """
    curves = np.full((len(weights), len(IOUS), len(RECALLS)), np.nan)
    detections_so_far = weights.cumsum(axis=1)
    for iou_index, outcomes_at_iou in enumerate(outcomes):
        is_hit = outcomes_at_iou == HIT
        is_ignored = outcomes_at_iou == IGNORED
        counted_so_far = detections_so_far
        if is_ignored.any():
            counted_so_far = detections_so_far - (weights * is_ignored).cumsum(axis=1)

        hits_so_far = weights[:, is_hit].cumsum(axis=1)  # (resamples, hits)
        precisions = hits_so_far / counted_so_far[:, is_hit].clip(1)
        # A last column of zeros stands for the recalls that are never reached.
        precisions = np.pad(precisions, ((0, 0), (0, 1)))
        best_from_here_on = np.maximum.accumulate(precisions[:, ::-1], axis=1)[:, ::-1]

        for resample in np.flatnonzero(label_counts):
            recalls = hits_so_far[resample] / label_counts[resample]
            curves[resample, iou_index] = best_from_here_on[resample, np.searchsorted(recalls, RECALLS)]
    return curves
