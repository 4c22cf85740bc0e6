"""Which detection found which label, by COCO's rule, and the precision and recall that follow."""

from collections.abc import Sequence

import numpy as np

from slimlab.core.detections import Detections, areas, ious, shared_areas
from slimlab.data.dataset import Sample

MATCH_IOU = 0.5
FALSE, IGNORED = -1, -2


def match(sample: Sample, found: Detections, thresholds: Sequence[float] = (MATCH_IOU,)) -> np.ndarray:
    """(thresholds, detections): the index of the label that each found, `FALSE` or `IGNORED`.

    `found` is sorted by score, and a label goes to the first detection of its class that overlaps enough.
    """
    same_class = found.class_ids[:, None] == sample.class_ids
    overlaps = ious(found.boxes_xyxy, sample.boxes_xyxy) * (same_class & ~sample.ignored)
    in_crowd = (
        shared_areas(found.boxes_xyxy, sample.boxes_xyxy[sample.ignored]) * same_class[:, sample.ignored]
    )
    inside = in_crowd.max(axis=1, initial=0) / areas(found.boxes_xyxy).clip(1e-12)
    matches = np.where(inside >= np.array(thresholds)[:, None], IGNORED, FALSE)

    rows, labels = np.nonzero(overlaps >= min(thresholds))
    order = np.lexsort((-overlaps[rows, labels], rows))
    pairs = list(zip(*(part[order].tolist() for part in (rows, labels, overlaps[rows, labels])), strict=True))
    for matched, threshold in zip(matches, thresholds, strict=True):
        taken, last_row = set(), -1
        for row, label, overlap in pairs:
            if overlap >= threshold and row != last_row and label not in taken:
                matched[row], last_row = label, row
                taken.add(label)
    return matches


def precision_recall(
    samples: Sequence[Sample], found: Sequence[Detections], confidence: float | None
) -> tuple[float, float, float]:
    """Over all classes. Precision, recall and the threshold: `confidence`, or the one with the best F1."""
    matches = np.concatenate([match(sample, part)[0] for sample, part in zip(samples, found, strict=True)])
    counts = matches != IGNORED
    scores, hits = np.concatenate([part.scores for part in found])[counts], matches[counts] >= 0
    labels = max(1, sum(int((~sample.ignored).sum()) for sample in samples))
    if confidence is None:
        order = np.argsort(-scores, kind="stable")
        f1 = np.cumsum(hits[order]) / (np.arange(1, len(order) + 1) + labels)
        # Halfway to the next score down, so that the last hit does not sit on the edge.
        ranked = np.append(scores[order], 0)
        confidence = float(ranked[f1.argmax() : f1.argmax() + 2].mean()) if hits.any() else 0.25
    taken = hits[scores >= confidence]
    return float(taken.sum() / max(1, len(taken))), float(taken.sum() / labels), confidence
