"""Which detection found which label, by COCO's rule."""

from collections.abc import Sequence

import numpy as np

from slimlab.data.dataset import Sample
from slimlab.inference.detections import Detections, areas, ious, shared_areas

MATCH_IOU = 0.5
FALSE, IGNORED = -1, -2
Sizes = Sequence[tuple[float, float]]  # each the least and the greatest area
ANY_SIZE = 0, np.inf


def of_size(boxes_xyxy: np.ndarray, sizes: Sizes) -> np.ndarray:
    """(sizes, boxes)."""
    least, greatest = np.array(sizes).T[:, :, None]
    return (least <= (area := areas(boxes_xyxy).clip(0))) & (area <= greatest)


def match(
    sample: Sample, found: Detections, thresholds: Sequence[float] = (MATCH_IOU,), sizes: Sizes = (ANY_SIZE,)
) -> np.ndarray:
    """(sizes, thresholds, detections): the index of the label that each found, `FALSE` or `IGNORED`.

    `found` is sorted by score, and a label goes to the first detection of its class that overlaps enough.
    A crowd, or a label of another size, is the last resort, and makes its detection count for nothing.
    """
    overlaps = ious(found.boxes_xyxy, sample.boxes_xyxy)
    if sample.ignored.any():
        inside = shared_areas(found.boxes_xyxy, sample.boxes_xyxy[sample.ignored])
        overlaps[:, sample.ignored] = inside / areas(found.boxes_xyxy).clip(1e-12)[:, None]
    rows, labels = np.nonzero((overlaps >= min(thresholds)) & (found.class_ids[:, None] == sample.class_ids))
    overlaps, is_crowd = overlaps[rows, labels], sample.ignored.tolist()

    unmatched = np.where(of_size(found.boxes_xyxy, sizes), FALSE, IGNORED)
    matches = unmatched[:, None].repeat(len(thresholds), axis=1)
    for own, counts in zip(matches, of_size(sample.boxes_xyxy, sizes) & ~sample.ignored, strict=True):
        order = np.lexsort((-labels, -overlaps, ~counts[labels], rows))
        columns = rows, labels, overlaps, np.where(counts[labels], labels, IGNORED)
        pairs = list(zip(*(column[order].tolist() for column in columns), strict=True))
        for matched, threshold in zip(own, thresholds, strict=True):
            taken, last_row = set(), -1
            for row, label, overlap, outcome in pairs:
                if overlap >= threshold and row != last_row and (label not in taken or is_crowd[label]):
                    matched[row], last_row = outcome, row
                    taken.add(label)
    return matches
