import json

import pytest

import slimlab
from slimlab.checkpoint.file import load_checkpoint
from slimlab.pipeline.compression import Compression
from slimlab.report.budget import Point
from slimlab.stages import STAGES
from tests.helpers import cli, put

BRIEF = {"search.epochs": 20, "shrink.epochs": 10, "latency.rounds": 2}


@pytest.fixture(scope="module")
def dense(results):
    return results.path.parent / results.variants["baseline"].checkpoint


@pytest.fixture(scope="module")
def compressed(dense, patches, tmp_path_factory):
    changes = BRIEF | {"search.controls": True}
    return slimlab.compress(
        dense, patches, max_size="150KB", changes=changes, workdir=tmp_path_factory.mktemp("c")
    )


def answer(results):
    (row,) = [row for row in results.rows if row.variant == "compressed"]
    return row


def test_the_answer_is_a_file_within_the_budget_that_finds_the_objects(compressed, patches):
    row = answer(compressed)
    file = compressed.path.parent / row.file
    assert compressed.search.met
    assert 60_000 < file.stat().st_size == row.size_bytes <= 150_000
    assert slimlab.evaluate(file, patches, split="val").ap50 == row.val_ap50 > 0.7
    assert {"baseline", "dense_control"} < {point.variant for point in compressed.search.curve}
    assert {point.image_size for point in compressed.search.curve} == {64}
    low, high = row.ap50_change_interval
    assert low - 0.01 <= row.ap50 - compressed.rows[0].ap50 <= high + 0.01


def test_its_recipe_builds_the_same_file_from_an_empty_cache(compressed, tmp_path):
    again = slimlab.run(compressed.path.with_name("recipe.yaml"), workdir=tmp_path)
    assert again.rows[-1].digest == answer(compressed).digest


def test_a_rerun_runs_no_stage(compressed, dense, patches, monkeypatch):
    for stage in STAGES.values():
        monkeypatch.setattr(stage, "run", None)
    changes = BRIEF | {"search.controls": True}
    again = slimlab.compress(
        dense, patches, max_size="150KB", changes=changes, workdir=compressed.path.parents[2]
    )
    assert again.rows == compressed.rows


def test_a_busy_moment_does_not_make_a_step_look_slow(monkeypatch):
    search, busyness = Compression(None, {}, {}, None), iter([1, 1.5, 0.8])

    def timed(own_ms):
        factor = next(busyness)
        return [Point.model_construct(latency_ms=factor * ms) for ms in own_ms]

    monkeypatch.setattr(search, "_points", timed)
    search.curve = [30, 10]  # the dense FP32 and INT8 files
    assert [search._steady_point(ms).latency_ms for ms in (10, 2, 2)] == pytest.approx([10, 2, 1.6])


def test_an_unmet_budget_keeps_the_closest_model_and_exits_with_1(dense, patches, tmp_path):
    options = "--set=training.max_steps=2", "--set=search.max_steps=1", "--max-macs=1K"
    outcome = cli("compress", dense, "--data", patches, "--workdir", tmp_path, *options)
    assert outcome.exit_code == 1
    assert "the budget is not met" in outcome.stderr
    content = json.loads((tmp_path / "reports/compress/results.json").read_text())
    assert min(content["rows"], key=lambda row: row["macs"])["macs"] < 0.4 * content["rows"][0]["macs"]
    assert (tmp_path / "checkpoints/compress/compressed/int8.onnx").is_file()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--max-size big", "not a size"),
        ("--max-latency 2kg", "not a time"),
        ("--max-macs 0", "greater than 0"),
        ("--set search.epoch=3", "did you mean 'epochs'"),
        ("--set shrink.latency=0.5", "decides that itself"),
        ("--set prune.ratio=0.5", "no prune stage"),
        ("--set model.width=0.5", "trained already"),
        ("--set split.seed=3", "its training photos would score it"),
        ("--set runtimes=[openvino,onnxruntime]", "one runtime"),
    ],
)
def test_bad_input_fails_before_any_work(arguments, cause, dense, patches, tmp_path):
    outcome = cli("compress", dense, "--data", patches, "--workdir", tmp_path, *arguments.split())
    assert (outcome.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert cause in outcome.stderr


def test_the_stages_for_a_budget_work_in_a_recipe(dense, patches, tmp_path):
    recipe = f"""
data: {patches}
latency: {{rounds: 1}}
stages: [{{load: {{checkpoint: {dense}}}}}]
finish: [export, quantize]
variants:
  baseline: {{set: {{runtimes: openvino, quantize.max_ap_drop: 0}}}}
  aware:
    set: {{runtimes: onnxruntime}}
    then: [{{finetune: {{epochs: 10, distill: 1, image_size: 96}}}}, tune, {{qat: {{epochs: 4}}}}]
"""
    results = slimlab.run(put(tmp_path / "recipe.yaml", recipe), workdir=tmp_path)
    full, controlled, _, aware = results.rows
    assert full.image_size == 64
    assert controlled.val_ap50 >= full.val_ap50 - 0.02
    assert (aware.image_size, aware.val_ap50 > 0.7) == (96, True)
    assert load_checkpoint(results.path.parent / results.variants["aware"].checkpoint).card.image_size == 96
