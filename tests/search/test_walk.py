"""The walk, on a made-up model whose AP is a known function of its cuts and its training."""

import math
from dataclasses import dataclass, field

import pytest

from slimlab.results.budget import Budget, Point
from slimlab.search.candidate import Candidate
from slimlab.search.moves import Cut, Distill, FineTune, Resize
from slimlab.search.options import SearchOptions
from slimlab.search.verdict import best_point, misses
from slimlab.search.walk import Walk

EPOCHS = 10
NARROWEST_SHARE = 0.02


@dataclass
class MadeUpModel:
    """AP holds down to `knee` of the latency, and three times the training moves that knee by a tenth."""

    knee: float = 0.1
    quantization_loss: float = 0.0
    block: float | None = None  # cuts keep only powers of this share
    curve: list = field(default_factory=list)
    asked_for_floor: list = field(default_factory=list)

    def measure(self, candidate):
        self.curve.append(self.point(candidate.moves, self.quantization_loss))
        return self.curve[-1]

    def measure_trial(self, candidate):
        return self.point(candidate.moves, self.quantization_loss)

    def recover(self, candidate, point):
        self.curve.append(self.point(candidate.moves, quantization_loss=0))
        return self.curve[-1]

    def latency_floor(self, candidate):
        self.asked_for_floor.append(candidate.moves)
        return 0

    def point(self, moves, quantization_loss):
        share = 1.0
        size = 256
        for move in moves:
            if isinstance(move, Cut):
                share = max(NARROWEST_SHARE, share * min(move.keep.values()))
            if isinstance(move, Cut) and self.block:
                share = self.block ** round(math.log(share, self.block))
            if isinstance(move, Resize):
                size = move.image_size

        knee = self.knee
        if moves and moves[-1] == FineTune(3 * EPOCHS):
            knee *= 0.9
        lost = 0.05 * max(0, math.log(knee / share))
        if size < 160:
            lost += 0.1
        return Point(
            variant=f"step{len(self.curve)}",
            dtype="int8",
            image_size=size,
            macs=round(1e9 * share * (size / 256) ** 2),
            size_bytes=round(6e6 * share),
            latency_ms=10 * share * (size / 256) ** 2,
            val_ap50=0.9 - lost - quantization_loss,
            val_ap=0.5 if Distill(EPOCHS) in moves else 0.5 - 3 * lost,
            float_ap50=0.9 - lost,
            ap50_change=-lost - quantization_loss,
            ap50_change_interval=(0, 0),
        )


def walk(limits, knee=0.1, quantization_loss=0.0, block=None, **options):
    budget = Budget(**limits)
    model = MadeUpModel(knee, quantization_loss, block)
    Walk(budget, SearchOptions(**options), EPOCHS, model).run(Candidate(start=None))
    return best_point(budget, model.curve), model.curve, budget


@pytest.mark.parametrize("knee", [0.05, 0.1, 0.18, 0.3, 0.6])
def test_it_ends_near_the_fastest_model_that_holds_its_ap(knee):
    best, curve, budget = walk({"max_ap_drop": 0.5}, knee)
    assert not misses(budget, best)
    assert best.latency_ms < 1.45 * 10 * knee
    assert len(curve) < 15


def test_a_size_limit_alone_gives_the_most_accurate_model_that_fits():
    best, _, budget = walk({"max_size": "500KB"})
    assert not misses(budget, best)
    assert best.size_bytes > 470_000


def test_only_an_answer_that_is_behind_gets_a_teacher():
    _, ahead, _ = walk({"max_size": "3MB"})
    taught, behind, _ = walk({"max_size": "300KB"})
    assert len(behind) == len(ahead) + 1
    assert taught is behind[-1]


def test_a_model_that_fits_already_is_left_alone():
    assert [point.macs for point in walk({"max_size": "1GB"})[1]] == [1e9]


def test_an_impossible_budget_ends_with_the_closest_model():
    best, _, budget = walk({"max_latency": "0.01ms"})
    assert best.latency_ms == pytest.approx(0.2)
    assert misses(budget, best) == ["0.20 ms is over 0.01 ms"]


def test_a_loss_to_quantization_is_rescued():
    best, _, budget = walk({"max_ap_drop": 0.5}, quantization_loss=0.02)
    assert not misses(budget, best)
    assert best.latency_ms < 1.5


def test_the_input_shrinks_only_when_allowed_and_only_while_ap_holds():
    sizes = [
        walk({"max_ap_drop": 0.5}, 0.05, min_image_size=least)[0].image_size for least in (None, 192, 64)
    ]
    assert sizes == [256, 192, 160]


def test_a_gentler_step_that_makes_the_same_cut_is_not_trained_again():
    _, curve, _ = walk({"max_ap_drop": 0.5}, knee=0.7, block=0.5)
    assert [point.latency_ms for point in curve] == [10, 2.5, 5, 5]  # the last with longer training


@pytest.mark.parametrize(
    ("limits", "max_steps", "floors"),
    [
        ({"max_size": "500KB"}, 8, 0),
        ({"max_ap_drop": 0.5, "max_latency": "1ms"}, 1, 0),  # the limit asks for the deeper cut
        ({"max_ap_drop": 0.5}, 3, 1),  # three cuts fail, all from the dense model
    ],
)
def test_the_floor_is_found_only_where_a_cut_depends_on_it_and_only_once(limits, max_steps, floors):
    model = MadeUpModel(knee=1)
    Walk(Budget(**limits), SearchOptions(max_steps=max_steps), EPOCHS, model).run(Candidate(start=None))
    assert len(model.curve) > 1
    assert model.asked_for_floor == [()] * floors
