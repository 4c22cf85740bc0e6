"""All detections of a split by score, and the precision at each recall that follows.

COCO's own evaluators keep over a kilobyte for each detection, and cannot weigh photos for a bootstrap.
"""

from collections.abc import Sequence

import numpy as np

from slimlab.data.dataset import Sample
from slimlab.inference.detections import Detections
from slimlab.metrics.matching import ANY_SIZE, IGNORED, Sizes, match, of_size

IOUS = np.linspace(0.5, 0.95, 10).tolist()
RECALLS = np.linspace(0, 1, 101)
HIT = 0
_CHUNK_VALUES = 2**22


class Ranking:
    def __init__(
        self, samples: Sequence[Sample], found: Sequence[Detections], sizes: Sizes = (ANY_SIZE,)
    ) -> None:
        detections = Detections.joined(found)
        order = np.argsort(-detections.scores, kind="stable")
        photos = np.arange(len(samples))
        self.scores = detections.scores[order]
        self.class_ids = detections.class_ids[order]
        self.photos = photos.repeat([len(part) for part in found])[order]

        outcomes = [
            match(sample, part, IOUS, sizes).clip(max=HIT).astype(np.int8)
            for sample, part in zip(samples, found, strict=True)
        ]
        # (sizes, thresholds, detections) of HIT, FALSE or IGNORED
        self.outcomes = np.concatenate(outcomes, axis=2)[..., order]

        self.label_photos = photos.repeat([len(sample.class_ids) for sample in samples])
        self.label_classes = np.concatenate([sample.class_ids for sample in samples])
        self.counted = np.hstack([of_size(sample.boxes_xyxy, sizes) & ~sample.ignored for sample in samples])

    def precisions(self, class_id: int, weights: np.ndarray, size: int = 0) -> np.ndarray:
        """(B, IOUS, RECALLS), where photo i counts `weights[b, i]` times. NaN where no label counts."""
        labelled = self.label_photos[self.counted[size] & (self.label_classes == class_id)]
        labels = weights @ np.bincount(labelled, minlength=weights.shape[1])
        (rows,) = np.nonzero(self.class_ids == class_id)
        # Detections below the last hit change nothing.
        rows = rows[: np.flatnonzero((self.outcomes[size][:, rows] == HIT).any(axis=0)).max(initial=-1) + 1]
        outcomes, photos = self.outcomes[size][:, rows], self.photos[rows]
        chunks = np.array_split(np.arange(len(weights)), 1 + (len(weights) - 1) * len(rows) // _CHUNK_VALUES)
        return np.concatenate([_curves(weights[some][:, photos], outcomes, labels[some]) for some in chunks])


def _curves(weights: np.ndarray, outcomes: np.ndarray, labels: np.ndarray) -> np.ndarray:
    curves, so_far = np.full((len(weights), len(IOUS), len(RECALLS)), np.nan), weights.cumsum(axis=1)
    for column, own in enumerate(outcomes):
        counted = so_far - (weights * (own == IGNORED)).cumsum(axis=1) if IGNORED in own else so_far
        hits = weights[:, own == HIT].cumsum(axis=1)
        precisions = np.pad(hits / counted[:, own == HIT].clip(1), ((0, 0), (0, 1)))
        envelopes = np.maximum.accumulate(precisions[:, ::-1], axis=1)[:, ::-1]
        for row in np.flatnonzero(labels):
            curves[row, column] = envelopes[row, np.searchsorted(hits[row] / labels[row], RECALLS)]
    return curves
