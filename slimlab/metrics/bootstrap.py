"""How much an AP difference owes to the choice of photos: a paired bootstrap over them."""

from collections.abc import Sequence

import numpy as np

from slimlab.metrics.evaluate import Findings
from slimlab.metrics.ranking import IOUS, Ranking

RESAMPLES = 400
LEVEL = 0.95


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
    ranking = Ranking(findings.samples, findings.found)
    total, classes = np.zeros((len(weights), len(IOUS))), np.zeros((len(weights), len(IOUS)))
    for class_id in np.unique(ranking.label_classes):
        aps = ranking.precisions(class_id, weights).mean(axis=2)
        total, classes = total + np.nan_to_num(aps), classes + ~np.isnan(aps)
    return total / classes.clip(1)
