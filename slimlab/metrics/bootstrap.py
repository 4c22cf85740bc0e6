"""How much an AP difference owes to the choice of photos: a paired bootstrap over them."""

from collections.abc import Sequence

import numpy as np

from slimlab.core.detections import Detections
from slimlab.metrics.evaluate import Findings
from slimlab.metrics.matching import IGNORED, match

RESAMPLES = 400
LEVEL = 0.95
_IOUS = np.linspace(0.5, 0.95, 10).tolist()
_RECALLS = np.linspace(0, 1, 101)
_CHUNK_VALUES = 2**22


def resampled_aps(findings: Findings) -> dict[str, list[float]]:
    """`ap50` and `ap` on each resample. Resamples depend on the count of photos alone, so models pair up."""
    count = len(findings.samples)
    weights = np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), RESAMPLES)
    aps = weighted_aps(findings, weights)
    return {"ap50": aps[:, 0].round(5).tolist(), "ap": aps.mean(axis=1).round(5).tolist()}


def difference_interval(ours: Sequence[float], theirs: Sequence[float]) -> tuple[float, float]:
    low, high = np.quantile(np.subtract(ours, theirs), [(1 - LEVEL) / 2, (1 + LEVEL) / 2]).round(5)
    return float(low), float(high)


def weighted_aps(findings: Findings, weights: np.ndarray) -> np.ndarray:
    """COCO's AP (B, IoU thresholds), where photo i counts `weights[b, i]` times."""
    samples, found = findings.samples, Detections.joined(findings.found)
    matches = np.hstack([match(*pair, _IOUS) for pair in zip(samples, findings.found, strict=True)])
    photos = np.repeat(np.arange(len(samples)), [len(part) for part in findings.found])
    labelled = [sample.class_ids[~sample.ignored] for sample in samples]
    label_photos, label_classes = (
        np.repeat(np.arange(len(samples)), [*map(len, labelled)]),
        np.hstack(labelled),
    )

    total, classes = np.zeros((len(weights), len(_IOUS))), np.zeros((len(weights), 1))
    for class_id in np.unique(label_classes):
        labels = weights @ np.bincount(label_photos[label_classes == class_id], minlength=len(samples))
        (rows,) = np.nonzero(found.class_ids == class_id)
        rows = rows[np.argsort(-found.scores[rows], kind="stable")]
        # Detections below the last hit change nothing.
        rows = rows[: np.flatnonzero((matches[:, rows] >= 0).any(axis=0)).max(initial=-1) + 1]
        for chunk in np.array_split(np.arange(len(weights)), 1 + len(weights) * len(rows) // _CHUNK_VALUES):
            total[chunk] += _class_aps(weights[chunk][:, photos[rows]], matches[:, rows], labels[chunk])
        classes[labels > 0] += 1
    return total / classes.clip(1)


def _class_aps(weights: np.ndarray, matches: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """`weights` (B, n) and `matches` (thresholds, n) are of one class's detections, the best first."""
    aps, so_far = np.zeros((len(weights), len(matches))), weights.cumsum(axis=1)
    for column, matched in enumerate(matches):
        counted = so_far - (weights * (matched == IGNORED)).cumsum(axis=1) if IGNORED in matched else so_far
        hits = weights[:, matched >= 0].cumsum(axis=1)
        precisions = np.pad(hits / counted[:, matched >= 0].clip(1), ((0, 0), (0, 1)))
        envelopes = np.maximum.accumulate(precisions[:, ::-1], axis=1)[:, ::-1]
        for row in np.flatnonzero(labels):
            aps[row, column] = envelopes[row, np.searchsorted(hits[row] / labels[row], _RECALLS)].mean()
    return aps
