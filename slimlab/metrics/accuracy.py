"""COCO average precision, with sizes in pixels of the photo."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from pydantic import BaseModel

from slimlab.data.dataset import Sample
from slimlab.inference.detections import Detections
from slimlab.metrics.matching import ANY_SIZE, IGNORED
from slimlab.metrics.ranking import HIT, Ranking

SIZES = ANY_SIZE, (0, 32**2), (32**2, 96**2), (96**2, np.inf)


class ClassAccuracy(BaseModel):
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
        return self.model_dump(include={"ap50", "ap", "confidence"})


def measure_accuracy(
    samples: Sequence[Sample], found: Sequence[Detections], classes: Sequence[str], confidence: float | None
) -> Accuracy:
    ranking, once = Ranking(samples, found, SIZES), np.ones((1, len(samples)), int)
    table, small, medium, large = (  # each (classes, IoU thresholds, recall steps)
        np.concatenate([ranking.precisions(class_id, once, size) for class_id in range(len(classes))])
        for size in range(len(SIZES))
    )
    precision, recall, confidence = _precision_recall(ranking, confidence)
    return Accuracy(
        ap50=_mean(table[:, 0]),
        ap=_mean(table),
        ap_small=_mean(small),
        ap_medium=_mean(medium),
        ap_large=_mean(large),
        precision=precision,
        recall=recall,
        confidence=confidence,
        per_class={
            name: ClassAccuracy(
                ap50=_mean(own[0]),
                ap=_mean(own),
                precisions=None if np.isnan(own[0, 0]) else own[0, ::2].round(3).tolist(),
            )
            for name, own in zip(classes, table, strict=True)
        },
    )


def _precision_recall(ranking: Ranking, confidence: float | None) -> tuple[float, float, float]:
    """Over all classes. Precision, recall and the threshold: `confidence`, or the one with the best F1."""
    counts = ranking.outcomes[0, 0] != IGNORED
    scores, hits = ranking.scores[counts], ranking.outcomes[0, 0, counts] == HIT
    labels = max(1, int(ranking.counted[0].sum()))
    if confidence is None:
        f1 = np.cumsum(hits) / (np.arange(1, len(hits) + 1) + labels)
        # Halfway to the next score down, so that the last hit does not sit on the edge.
        confidence = float(np.append(scores, 0)[f1.argmax() : f1.argmax() + 2].mean()) if hits.any() else 0.25
    taken = hits[scores >= confidence]
    return float(taken.sum() / max(1, len(taken))), float(taken.sum() / labels), confidence


def _mean(precisions: np.ndarray) -> float | None:
    defined = precisions[~np.isnan(precisions)]
    return float(defined.mean()) if defined.size else None
