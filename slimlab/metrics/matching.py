"""Precision and recall at IoU 0.5, over all classes together."""

from collections.abc import Sequence

import numpy as np

from slimlab.core.detections import Detections
from slimlab.data.dataset import Sample

MATCH_IOU = 0.5


def precision_recall(
    samples: Sequence[Sample], found: Sequence[Detections], confidence: float | None
) -> tuple[float, float, float]:
    """Precision, recall and the threshold: `confidence`, or else the one with the best F1."""
    judged = [_judge(sample, detections) for sample, detections in zip(samples, found, strict=True)]
    scores, hits = (np.concatenate(column) for column in zip(*judged, strict=True))
    labels = max(1, sum(int((~sample.ignored).sum()) for sample in samples))
    if confidence is None:
        order = np.argsort(-scores, kind="stable")
        f1 = np.cumsum(hits[order]) / (np.arange(1, len(order) + 1) + labels)
        # Halfway to the next score down, so that the last hit does not sit on the edge.
        ranked = np.append(scores[order], 0)
        confidence = float(ranked[f1.argmax() : f1.argmax() + 2].mean()) if hits.any() else 0.25
    taken = hits[scores >= confidence]
    return float(taken.sum() / max(1, len(taken))), float(taken.sum() / labels), confidence


def _judge(sample: Sample, found: Detections) -> tuple[np.ndarray, np.ndarray]:
    """Scores of the detections that count, and whether each found a label. `found` is sorted by score."""
    ours, theirs = found.boxes_xyxy[:, None], sample.boxes_xyxy[None]
    sides = np.minimum(ours[..., 2:], theirs[..., 2:]) - np.maximum(ours[..., :2], theirs[..., :2])
    shared = sides.clip(0).prod(axis=2) * (found.class_ids[:, None] == sample.class_ids)
    our_area, their_area = ((boxes[..., 2:] - boxes[..., :2]).prod(axis=2) for boxes in (ours, theirs))
    ious = shared / (our_area + their_area - shared) * ~sample.ignored

    hits = np.zeros(len(ious), bool)
    for row in np.nonzero((ious >= MATCH_IOU).any(axis=1))[0]:
        best = ious[row].argmax()
        if ious[row, best] >= MATCH_IOU:
            hits[row], ious[:, best] = True, 0
    in_ignored = ((shared > 0) & (shared >= MATCH_IOU * our_area) & sample.ignored).any(axis=1)
    counts = hits | ~in_ignored
    return found.scores[counts], hits[counts]
