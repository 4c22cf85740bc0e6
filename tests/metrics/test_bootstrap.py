from dataclasses import replace

import numpy as np
import pytest

from slimlab.inference.detections import Detections
from slimlab.metrics.accuracy import measure_accuracy
from slimlab.metrics.bootstrap import difference_interval, resampled_aps, weighted_aps
from slimlab.metrics.diagnosis import diagnose
from slimlab.metrics.evaluate import Findings
from tests.helpers import sample
from tests.metrics.test_accuracy import noisy_set


@pytest.mark.parametrize("seed", range(3))
def test_a_weighted_ap_is_the_ap_of_the_repeated_photos(seed):
    samples, found = noisy_set(seed)
    weights = np.vstack([np.ones(25, int), np.random.default_rng(seed).integers(0, 3, 25)])
    for counts, aps in zip(weights, weighted_aps(Findings(samples, found), weights), strict=True):
        repeated = np.repeat(np.arange(25), counts)
        expected = measure_accuracy([samples[i] for i in repeated], [found[i] for i in repeated], "abc", None)
        assert (aps[0], aps.mean()) == pytest.approx((expected.ap50, expected.ap), abs=1e-6)


def test_pairing_shows_a_small_loss_that_the_spread_of_ap_would_hide():
    samples, found = noisy_set(0)
    worse = [part[np.arange(len(part)) != 0] if index % 3 == 0 else part for index, part in enumerate(found)]
    good, bad = (resampled_aps(Findings(samples, parts))["ap50"] for parts in (found, worse))
    low, high = difference_interval(bad, good)
    assert low < np.mean(bad) - np.mean(good) < high
    assert high - low < 0.5 * np.subtract(*difference_interval(bad, good[::-1])[::-1])
    assert difference_interval(good, good) == (0, 0)


def test_errors_are_sorted_by_kind():
    labels = [[0, 0, 10, 10], [20, 0, 30, 10], [40, 0, 50, 10], [60, 0, 70, 10], [80, 0, 90, 10]]
    guesses = [
        [0, 0, 10, 10],
        [0, 0, 10, 9],
        [20, 0, 30, 10],
        [45, 0, 55, 10],
        [80, 0, 90, 10],
        [0, 50, 9, 59],
    ]
    found = Detections(
        np.array([*guesses, labels[3]], float), np.linspace(0.9, 0.3, 7), np.array([0, 0, 1, 0, 0, 1, 0])
    )
    truth = replace(sample(labels), ignored=np.arange(5) == 4)
    result = diagnose(Findings([truth], [found]), 2, 0.35)
    assert dict(result.errors) == {"correct": 1, "wrong_class": 1, "misplaced": 1, "missed": 1, "false": 2}
    assert result.confusion == [[1, 1, 2], [0, 0, 0], [2, 1, 0]]
