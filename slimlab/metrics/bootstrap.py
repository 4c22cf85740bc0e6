"""How much an AP difference owes to the choice of photos: a paired bootstrap over them."""

from collections.abc import Sequence

import numpy as np

from slimlab.metrics.evaluate import Findings
from slimlab.metrics.ranking import IOUS, Ranking

RESAMPLES = 400
LEVEL = 0.95


def resampled_aps(findings: Findings) -> dict[str, list[float]]:
    """`ap50` and `ap` on each resample. Resamples depend on the count of photos alone, so models pair up."""
    photo_count = len(findings.samples)
    equal_chances = np.full(photo_count, 1 / photo_count)
    photo_weights = np.random.default_rng(0).multinomial(photo_count, equal_chances, RESAMPLES)
    aps = weighted_aps(findings, photo_weights)
    return {"ap50": aps[:, 0].round(5).tolist(), "ap": aps.mean(axis=1).round(5).tolist()}


def difference_interval(ours: Sequence[float], theirs: Sequence[float]) -> tuple[float, float]:
    """The 95 % interval of our AP minus theirs, from the two models' `resampled_aps`."""
    differences = np.subtract(ours, theirs)
    low, high = np.quantile(differences, [(1 - LEVEL) / 2, (1 + LEVEL) / 2]).round(5)
    return float(low), float(high)


def weighted_aps(findings: Findings, photo_weights: np.ndarray) -> np.ndarray:
    """COCO's AP (resamples, IoU thresholds). In resample r, photo i counts `photo_weights[r, i]` times."""
    ranking = Ranking(findings.samples, findings.found)
    ap_sums = np.zeros((len(photo_weights), len(IOUS)))
    class_counts = np.zeros_like(ap_sums)
    for class_id in np.unique(ranking.label_class_ids):
        aps = ranking.precisions(class_id, photo_weights).mean(axis=2)
        # A resample without a label of this class leaves the class out of its mean.
        ap_sums += np.nan_to_num(aps)
        class_counts += ~np.isnan(aps)
    return ap_sums / class_counts.clip(1)
