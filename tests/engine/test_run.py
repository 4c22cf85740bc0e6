import json
import shutil
from importlib.metadata import version

import pytest

import slimlab
from slimlab.devices.base import Times
from slimlab.devices.this_machine import THIS_MACHINE
from slimlab.engine import library_versions as versions
from slimlab.engine import measure
from slimlab.results.file import Results
from slimlab.stages import STAGES
from tests.helpers import cli, put


def test_the_results_file(results):
    content = json.loads(results.path.read_text())
    assert content["format"] == 1
    assert len({(row["variant"], row["dtype"], row["runtime"]) for row in content["rows"]}) == 12
    for row in content["rows"]:
        file = results.path.parent / row["file"]
        weights = file.with_suffix(".bin").stat().st_size if file.suffix == ".xml" else 0
        assert row["size_bytes"] == file.stat().st_size + weights
        assert row["flops"] == 2 * row["macs"]
        assert row["latency_p10_ms"] <= row["latency_ms"] <= row["latency_p90_ms"]


def test_slimming_removes_what_was_asked_and_fine_tuning_keeps_the_shape(results):
    train, sparsify, prune, finetune = (stage.facts for stage in results.variants["slim0.5"].stages[:4])
    assert (
        sparsify["gammas_before"]["share_near_zero"]
        < 0.02
        < 0.45
        < sparsify["gammas_after"]["share_near_zero"]
    )
    assert prune["ratio_achieved"] == pytest.approx(0.5, abs=0.01)
    assert finetune["params"] == prune["params"] < 0.4 * train["params"]
    assert finetune["kept"]["ap50"] >= prune["val_ap50"] - 1e-6


def test_variants_share_their_first_stage(results):
    assert len(list(results.path.parents[2].glob("checkpoints/.store/train-*"))) == 1


def test_a_rerun_runs_nothing_and_restores_lost_files(results, recipe, monkeypatch):
    def refuse(*_):
        raise AssertionError("this should have been cached")

    for stage in STAGES.values():
        monkeypatch.setattr(stage, "run", refuse)
    monkeypatch.setattr(measure, "load_session", refuse)
    monkeypatch.setattr(THIS_MACHINE, "time_files", refuse)
    (lost := results.path.parent / results.rows[0].file).unlink()
    assert slimlab.run(recipe, workdir=recipe.parent).model_dump() == results.model_dump()
    assert lost.exists()
    assert not results.path.with_name("results.1.json").exists()


@pytest.fixture
def copied_cache(results, tmp_path):
    """A work folder with the stages of `results`, whose times a test may replace."""
    shutil.copytree(results.path.parents[2] / "checkpoints/.store", tmp_path / "checkpoints/.store")
    return tmp_path


def test_retime_takes_new_times_and_runs_no_stage(results, recipe, copied_cache, monkeypatch):
    for stage in STAGES.values():
        monkeypatch.setattr(stage, "run", None)
    monkeypatch.setattr(THIS_MACHINE, "time_files", lambda files, *_: [Times(latency_ms=123.0)] * len(files))
    assert cli("run", recipe, "--retime", "--workdir", copied_cache).exit_code == 0
    retimed = Results.read(copied_cache / "reports/small")
    assert {row.latency_ms for row in retimed.rows} == {123.0}
    assert [row.digest for row in retimed.rows] == [row.digest for row in results.rows]

    monkeypatch.setattr(THIS_MACHINE, "time_files", None)
    assert slimlab.run(recipe, workdir=copied_cache).rows == retimed.rows


def test_cached_files_keep_the_versions_that_made_them(results, recipe, copied_cache, monkeypatch):
    monkeypatch.setattr(versions, "version", lambda _: "99.0")
    changes = {"quantize.calibration_images": 2}
    again = slimlab.run(recipe, variants=["baseline"], changes=changes, workdir=copied_cache)
    made_with = [stage.facts["versions"]["torch"] for stage in again.variants["baseline"].stages]
    assert made_with == [version("torch")] * 3 + ["99.0"] * 2
    assert again.versions["torch"] == f"{version('torch')}, 99.0"
    assert again.versions["onnxsim"] == version("onnxsim")


@pytest.mark.parametrize(
    ("changes", "cached"),
    [
        ({"sparsify.cost_weight": 1, "name": "other"}, 8),
        ({"quantize.calibration_images": 5}, 6),
        ({"prune.ratio": 0.4}, 2),
        ({"seed": 1}, 0),
        ({"image_size": 96}, 0),
        ({"model.repconv": True}, 0),
    ],
    ids=str,
)
def test_a_change_reruns_only_what_it_reaches(changes, cached, results, recipe):
    steps = [
        s for s in slimlab.plan(recipe, changes=changes, workdir=recipe.parent) if s.variant == "slim0.5"
    ]
    assert [bool(step.entry) for step in steps] == [True] * cached + [False] * (8 - cached)


def test_moved_data_is_a_hit_and_a_changed_label_is_not(results, recipe, patches, tmp_path):
    copy = shutil.copytree(patches, tmp_path / "copy")
    assert all(step.entry for step in slimlab.plan(recipe, data=copy, workdir=recipe.parent))
    put(copy / "labels/train/00.txt", "0 0.5 0.5 0.2 0.2")
    assert not any(step.entry for step in slimlab.plan(recipe, data=copy, workdir=recipe.parent))
