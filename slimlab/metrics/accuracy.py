"""COCO average precision, with sizes in pixels of the photo."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from pydantic import BaseModel

from slimlab.data.dataset import Sample
from slimlab.inference.detections import Detections
from slimlab.metrics.matching import ANY_SIZE, IGNORED
from slimlab.metrics.ranking import HIT, Ranking

SMALL = (0, 32**2)
MEDIUM = (32**2, 96**2)
LARGE = (96**2, np.inf)
SIZES = (ANY_SIZE, SMALL, MEDIUM, LARGE)
CONFIDENCE_WITHOUT_HITS = 0.25


class ClassAccuracy(BaseModel):
    """One class's accuracy. All is None if the class has no box to find."""

    ap50: float | None
    ap: float | None
    precisions: list[float] | None  # at IoU 0.5, for recalls from 0 to 1 in steps of 0.02


class Accuracy(BaseModel):
    """All from 0 to 1. An AP is None where there is no such box to find."""

    ap50: float | None
    ap: float | None
    ap_small: float | None
    ap_medium: float | None
    ap_large: float | None
    precision: float
    recall: float
    confidence: float  # the score threshold of `precision` and `recall`
    per_class: dict[str, ClassAccuracy]

    def headline(self) -> dict[str, Any]:
        """The figures that a training records at each validation."""
        return self.model_dump(include={"ap50", "ap", "confidence"})


def measure_accuracy(
    samples: Sequence[Sample], found: Sequence[Detections], classes: Sequence[str], confidence: float | None
) -> Accuracy:
    """Scores the detections `found` in each of the `samples`.

    Precision and recall are at the score threshold `confidence`, or for None at the one with the best F1.
    """
    ranking = Ranking(samples, found, SIZES)
    precisions = _precision_table(ranking, len(samples), len(classes), ANY_SIZE)
    precision, recall, confidence = _precision_recall(ranking, confidence)
    per_class = {name: _class_accuracy(precisions[class_id]) for class_id, name in enumerate(classes)}
    return Accuracy(
        ap50=_mean(precisions[:, 0]),
        ap=_mean(precisions),
        ap_small=_mean(_precision_table(ranking, len(samples), len(classes), SMALL)),
        ap_medium=_mean(_precision_table(ranking, len(samples), len(classes), MEDIUM)),
        ap_large=_mean(_precision_table(ranking, len(samples), len(classes), LARGE)),
        precision=precision,
        recall=recall,
        confidence=confidence,
        per_class=per_class,
    )


def _precision_table(
    ranking: Ranking, photo_count: int, class_count: int, size: tuple[float, float]
) -> np.ndarray:
    """The precision (classes, IoU thresholds, recall steps) for objects of one size."""
    each_photo_once = np.ones((1, photo_count), int)
    size_index = SIZES.index(size)
    tables = [ranking.precisions(class_id, each_photo_once, size_index) for class_id in range(class_count)]
    return np.concatenate(tables)


def _class_accuracy(precisions: np.ndarray) -> ClassAccuracy:
    """From one class's precision (IoU thresholds, recall steps)."""
    at_iou_50 = precisions[0]
    if np.isnan(at_iou_50[0]):
        return ClassAccuracy(ap50=None, ap=None, precisions=None)
    curve = at_iou_50[::2].round(3).tolist()
    return ClassAccuracy(ap50=_mean(at_iou_50), ap=_mean(precisions), precisions=curve)


def _precision_recall(ranking: Ranking, confidence: float | None) -> tuple[float, float, float]:
    """Precision and recall over all classes, and the score threshold at which they hold."""
    outcomes = ranking.outcomes[0, 0]  # for any size, at IoU 0.5
    is_counted = outcomes != IGNORED
    scores = ranking.scores[is_counted]
    is_hit = outcomes[is_counted] == HIT
    label_count = max(1, int(ranking.label_is_counted[0].sum()))
    if confidence is None:
        confidence = _best_f1_threshold(scores, is_hit, label_count)

    is_confident = scores >= confidence
    hit_count = is_hit[is_confident].sum()
    precision = hit_count / max(1, is_confident.sum())
    recall = hit_count / label_count
    return float(precision), float(recall), confidence


def _best_f1_threshold(scores: np.ndarray, is_hit: np.ndarray, label_count: int) -> float:
    """`scores` and `is_hit` are (detections,), the best first."""
    if not is_hit.any():
        return CONFIDENCE_WITHOUT_HITS
    detections_so_far = np.arange(1, len(is_hit) + 1)
    f1 = 2 * np.cumsum(is_hit) / (detections_so_far + label_count)
    best = f1.argmax()
    # Halfway to the next score down, so that the last hit does not sit on the edge.
    best_and_next = np.append(scores, 0)[best : best + 2]
    return float(best_and_next.mean())


def _mean(precisions: np.ndarray) -> float | None:
    defined = precisions[~np.isnan(precisions)]
    return float(defined.mean()) if defined.size else None
