"""Which detection found which label, by COCO's rule."""

from collections.abc import Sequence

import numpy as np

from slimlab.data.dataset import Sample
from slimlab.inference.detections import Detections, areas, ious, shared_areas

MATCH_IOU = 0.5
FALSE = -1  # a detection that found no label
IGNORED = -2  # a detection that counts neither as right nor as wrong

Sizes = Sequence[tuple[float, float]]  # each the least and the greatest area
ANY_SIZE = (0, np.inf)

# A detection's index, a label's index, their IoU, and what the detection gets if it takes the label.
_Pair = tuple[int, int, float, int]


def of_size(boxes_xyxy: np.ndarray, sizes: Sizes) -> np.ndarray:
    """Whether each of the boxes (n, 4) lies in each range of areas, as (sizes, n)."""
    ranges = np.array(sizes)
    least = ranges[:, :1]
    greatest = ranges[:, 1:]
    box_areas = areas(boxes_xyxy).clip(0)
    return (least <= box_areas) & (box_areas <= greatest)


def counted_labels(sample: Sample, sizes: Sizes) -> np.ndarray:
    """Whether each label has to be found in each range of areas, as (sizes, labels)."""
    return of_size(sample.boxes_xyxy, sizes) & ~sample.ignored


def match(
    sample: Sample, found: Detections, thresholds: Sequence[float] = (MATCH_IOU,), sizes: Sizes = (ANY_SIZE,)
) -> np.ndarray:
    """Gives (sizes, thresholds, detections): the index of the label that each found, `FALSE` or `IGNORED`.

    `found` is sorted by score, and a label goes to the first detection of its class that overlaps enough.
    A crowd, or a label of another size, is the last resort, and makes its detection count for nothing.
    """
    overlaps = _overlaps(sample, found)
    same_class = found.class_ids[:, None] == sample.class_ids
    detection_ids, label_ids = np.nonzero((overlaps >= min(thresholds)) & same_class)
    pair_ious = overlaps[detection_ids, label_ids]
    is_crowd = sample.ignored.tolist()

    # Until it takes a label, a detection is false within its own range of areas, and ignored in the others.
    unmatched = np.where(of_size(found.boxes_xyxy, sizes), FALSE, IGNORED)
    matches = unmatched[:, None].repeat(len(thresholds), axis=1)
    for size_index, is_counted in enumerate(counted_labels(sample, sizes)):
        pairs = _in_order_of_choice(detection_ids, label_ids, pair_ious, is_counted[label_ids])
        for threshold_index, threshold in enumerate(thresholds):
            _match_greedily(pairs, threshold, is_crowd, matches[size_index, threshold_index])
    return matches


def _overlaps(sample: Sample, found: Detections) -> np.ndarray:
    """The IoUs (detections, labels). For a crowd, it is the share of the detection that lies inside."""
    overlaps = ious(found.boxes_xyxy, sample.boxes_xyxy)
    if sample.ignored.any():
        inside = shared_areas(found.boxes_xyxy, sample.boxes_xyxy[sample.ignored])
        overlaps[:, sample.ignored] = inside / areas(found.boxes_xyxy).clip(1e-12)[:, None]
    return overlaps


def _in_order_of_choice(
    detection_ids: np.ndarray, label_ids: np.ndarray, pair_ious: np.ndarray, is_counted: np.ndarray
) -> list[_Pair]:
    """Sorts pairs by detection. Each prefers a label that counts, then a higher IoU, then a later label."""
    order = np.lexsort((-label_ids, -pair_ious, ~is_counted, detection_ids))  # the last key sorts first
    outcomes = np.where(is_counted, label_ids, IGNORED)
    # Python loops over its own numbers many times faster than over NumPy's.
    columns = [column[order].tolist() for column in (detection_ids, label_ids, pair_ious, outcomes)]
    return list(zip(*columns, strict=True))


def _match_greedily(pairs: list[_Pair], threshold: float, is_crowd: list[bool], matches: np.ndarray) -> None:
    """Writes each detection's first free choice into `matches` (detections,). A crowd is always free."""
    taken_labels = set()
    last_matched = None
    for detection_id, label_id, iou, outcome in pairs:
        if iou < threshold or detection_id == last_matched:
            continue
        if label_id not in taken_labels or is_crowd[label_id]:
            matches[detection_id] = outcome
            taken_labels.add(label_id)
            last_matched = detection_id
