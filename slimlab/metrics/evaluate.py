"""From a network and labelled images to accuracy: one path for torch and for every runtime."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from slimlab.core.detections import suppress
from slimlab.data.resized import Resized
from slimlab.metrics.accuracy import Accuracy, measure_accuracy

# Letterboxed uint8 (N, S, S, 3) to `boxes_xyxy` (N, A, 4) and `scores` (N, A, classes).
Network = Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]

# COCO stops at 100 detections an image, which understates AP on dense photos. Sets with such photos get more.
MIN_DETECTION_CAP = 100
DETECTIONS_PER_LABEL = 3


def evaluate_network(
    network: Network,
    images: Sequence[Resized],
    classes: Sequence[str],
    confidence: float | None,
    batch_size: int = 1,
) -> Accuracy:
    samples, found = [item.sample for item in images], []
    cap = max(MIN_DETECTION_CAP, DETECTIONS_PER_LABEL * max(len(sample.class_ids) for sample in samples))
    for start in range(0, len(images), batch_size):
        batch = images[start : start + batch_size]
        outputs = network(np.stack([item.padded() for item in batch]))
        for item, boxes_xyxy, scores in zip(batch, *outputs, strict=True):
            kept = suppress(boxes_xyxy, scores, cap)
            found.append(replace(kept, boxes_xyxy=item.letterbox.to_photo(kept.boxes_xyxy)))
    return measure_accuracy(samples, found, classes, confidence)
