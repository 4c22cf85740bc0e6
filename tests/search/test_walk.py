"""The walk, on a made-up model whose AP is a known function of its cuts and its training."""

import math

import pytest

from slimlab.results.budget import Budget, Point
from slimlab.search.walk import SearchOptions, Walk


def walk(budget, knee=0.1, quantization_loss=0.0, floor=0.02, block=None, **options):
    """AP holds down to `knee` of the latency, and three times the training moves that knee by a tenth."""
    curve = []

    def measure(steps, on_curve, loss=quantization_loss):
        share, size, epochs = 1.0, 256, 0
        for (name, given), *_ in map(dict.items, steps):
            share = max(floor, share * min(given.get(kind, 1) for kind in ("latency", "macs", "bytes")))
            share = block ** round(math.log(share, block)) if block else share
            size, epochs = given.get("image_size", size), given["epochs"] if name == "finetune" else 0
        lost = 0.05 * max(0, math.log(knee * (0.9 if epochs > 10 else 1) / share)) + 0.1 * (size < 160)
        point = Point(
            variant=f"step{len(curve)}",
            dtype="int8",
            image_size=size,
            macs=round(1e9 * share * (size / 256) ** 2),
            size_bytes=round(6e6 * share),
            latency_ms=10 * share * (size / 256) ** 2,
            val_ap50=0.9 - lost - loss,
            val_ap=0.5 - 3 * lost * (not any("distill" in step.get("finetune", ()) for step in steps)),
            float_ap50=0.9 - lost,
            ap50_change=-lost - loss,
            ap50_change_interval=(0, 0),
        )
        curve.extend([point] * on_curve)
        return point

    budget = Budget(**budget)
    Walk(
        budget, SearchOptions(**options), 10, measure, lambda steps: measure(steps, True, 0), lambda _: 0
    ).run()
    return budget.best(curve), curve, budget


@pytest.mark.parametrize("knee", [0.05, 0.1, 0.18, 0.3, 0.6])
def test_it_ends_near_the_fastest_model_that_holds_its_ap(knee):
    best, curve, budget = walk({"max_ap_drop": 0.5}, knee)
    assert not budget.misses(best)
    assert best.latency_ms < 1.45 * 10 * knee
    assert len(curve) < 15


def test_a_size_limit_alone_gives_the_most_accurate_model_that_fits():
    best, _, budget = walk({"max_size": "500KB"})
    assert not budget.misses(best)
    assert best.size_bytes > 470_000


def test_only_an_answer_that_is_behind_gets_a_teacher():
    (_, ahead, _), (taught, behind, _) = (walk({"max_size": size}) for size in ("3MB", "300KB"))
    assert len(behind) == len(ahead) + 1
    assert taught is behind[-1]


def test_a_model_that_fits_already_is_left_alone():
    assert [point.macs for point in walk({"max_size": "1GB"})[1]] == [1e9]


def test_an_impossible_budget_ends_with_the_closest_model():
    best, _, budget = walk({"max_latency": "0.01ms"})
    assert best.latency_ms == pytest.approx(0.2)
    assert budget.misses(best) == ["0.20 ms is over 0.01 ms"]


def test_a_loss_to_quantization_is_rescued():
    best, _, budget = walk({"max_ap_drop": 0.5}, quantization_loss=0.02)
    assert not budget.misses(best)
    assert best.latency_ms < 1.5


def test_the_input_shrinks_only_when_allowed_and_only_while_ap_holds():
    sizes = [
        walk({"max_ap_drop": 0.5}, 0.05, min_image_size=least)[0].image_size for least in (None, 192, 64)
    ]
    assert sizes == [256, 192, 160]


def test_a_gentler_step_that_makes_the_same_cut_is_not_trained_again():
    _, curve, _ = walk({"max_ap_drop": 0.5}, knee=0.7, block=0.5)
    assert [point.latency_ms for point in curve] == [10, 2.5, 5, 5]  # the last with longer training
