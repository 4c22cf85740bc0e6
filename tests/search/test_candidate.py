"""A candidate gives the same stages as the recipe that spells it out."""

import pytest

from slimlab.metrics.prices import Prices
from slimlab.recipe.plan import plan_from
from slimlab.recipe.stage_lists import StageBuilder
from slimlab.search.candidate import Candidate
from slimlab.search.moves import ControlledInt8, Cut, Distill, FineTune, Int8, QatInt8, Resize, TrialInt8

MOVES = (Cut({"latency": 0.5, "bytes": 0.4}), FineTune(7), Resize(96, 8), Cut({"macs": 0.9}), Distill(9))
WRITTEN_MOVES = [
    {"shrink": {"latency": 0.5, "bytes": 0.4, "prices": {"mac": 2, "layer": 3}, "shuffle": 1}},
    {"finetune": {"epochs": 7, "shuffle": 2}},
    {"finetune": {"epochs": 8, "image_size": 96, "shuffle": 3}},
    {"shrink": {"macs": 0.9, "shuffle": 4}},
    {"finetune": {"epochs": 9, "distill": 1, "shuffle": 5}},
]
CHANGES = {
    "finetune.batch_size": 4,
    "training.batch_size": 6,
    "training.epochs": 2,
    "training.augment.mosaic": 0,
    "shrink.prices.layer": 5,
    "qat.epochs": 3,
    "quantize.calibration_images": 9,
}


@pytest.mark.parametrize("changes", [{}, CHANGES])
@pytest.mark.parametrize(
    ("finish", "written_finish"),
    [
        (Int8(), ["tune", "fuse", "export", "quantize"]),
        (TrialInt8(), ["fuse", "export", "quantize"]),
        (QatInt8(), ["tune", "qat", "export", "quantize"]),
        (ControlledInt8(0.25), ["tune", "fuse", "export", {"quantize": {"max_ap_drop": 0.25}}]),
    ],
)
def test_moves_and_changes_give_the_stages_of_a_recipe(finish, written_finish, changes):
    recipe = {"name": "r", "variants": {"step1": {"then": WRITTEN_MOVES}}, "finish": written_finish}
    (expected,) = plan_from(recipe, changes, "r").variants

    candidate = Candidate(expected.start, MOVES, finish)
    planned = candidate.plan("step1", StageBuilder(changes, "r"), lambda: Prices(mac=2, layer=3))
    assert planned == expected


def test_only_a_cut_by_latency_has_prices_measured():
    (dense,) = plan_from({"name": "r"}, {}, "r").variants
    candidate = Candidate(dense.start).then(Cut({"macs": 0.5})).then(FineTune(1))
    planned = candidate.plan("step1", StageBuilder({}, "r"), lambda: pytest.fail("it measured prices"))
    assert planned.stages[1].prices is None
