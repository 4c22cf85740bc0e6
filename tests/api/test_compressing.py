import pytest

import slimlab
from slimlab.checkpoint.file import load_checkpoint
from slimlab.devices.base import Times
from slimlab.devices.this_machine import THIS_MACHINE
from slimlab.inference.model_files import model_digest
from slimlab.results.file import Results
from slimlab.results.last_run import unfinished_run
from slimlab.search.walk import Walk
from slimlab.stages import STAGES
from slimlab.targets.file_cost import file_cost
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


@pytest.fixture
def made_up_times(monkeypatch):
    """A file's time follows its MACs, whatever else the machine is doing."""

    def time_files(files, *_):
        return [Times(latency_ms=file_cost(path).macs / 1e6) for path, _ in files]

    monkeypatch.setattr(THIS_MACHINE, "time_files", time_files)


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


def compress_again(compressed, dense, patches, name, *options):
    """Through the command, in a work folder that holds the dense model's stages."""
    workdir = compressed.path.parents[2]
    brief = [f"--set={key}={value}" for key, value in BRIEF.items()]
    arguments = [*brief, "--set=search.max_steps=1", f"--set=name={name}", *options]
    outcome = cli("compress", dense, "--data", patches, "--workdir", workdir, *arguments)
    results = Results.read(workdir / "reports" / name)
    return outcome, results, workdir / "checkpoints" / name / "compressed/int8.onnx"


def assert_the_figures_are_those_of(file, results, patches):
    row = answer(results)
    (point,) = [point for point in results.search.curve if point.variant == "compressed"]
    dense_file = results.path.parent / results.rows[0].file
    val_ap50 = slimlab.evaluate(file, patches, split="val").ap50
    assert (row.dtype, results.rows[0].dtype) == ("int8", "fp32")
    assert model_digest(file) == row.digest
    assert file.stat().st_size == row.size_bytes == point.size_bytes
    assert val_ap50 == row.val_ap50 == point.val_ap50
    assert point.ap50_change == val_ap50 - slimlab.evaluate(dense_file, patches, split="val").ap50
    assert point.latency_ms == row.latency_ms


def test_with_ap_to_spare_the_answer_is_the_fastest_file(compressed, dense, patches, made_up_times):
    options = "--max-ap-drop=100", "--set=latency.runs=2"
    outcome, results, file = compress_again(compressed, dense, patches, "fast", *options)
    assert (outcome.exit_code, results.search.met, results.search.misses) == (0, True, [])
    assert answer(results).macs == min(row.macs for row in results.rows) < 0.6 * results.rows[0].macs
    assert_the_figures_are_those_of(file, results, patches)


def test_an_ap_that_no_file_has_is_reported_as_missed(compressed, dense, patches):
    outcome, results, file = compress_again(compressed, dense, patches, "missed", "--max-ap-drop=-99")
    assert (outcome.exit_code, results.search.met) == (1, False)
    lost = 100 * (results.rows[0].val_ap50 - answer(results).val_ap50)
    assert f"it loses {lost:.2f} AP50" in outcome.stderr.replace("-0.00", "0.00")
    assert_the_figures_are_those_of(file, results, patches)


def test_a_latency_that_no_file_has_is_reported_as_missed(compressed, dense, patches):
    options = "--max-latency=0.00001ms", "--max-macs=1K", "--set=training.max_steps=2"
    outcome, results, file = compress_again(compressed, dense, patches, "slow", *options)
    assert (outcome.exit_code, results.search.met) == (1, False)
    assert f"not met: {answer(results).latency_ms:.2f} ms is over" in outcome.stderr
    assert min(row.macs for row in results.rows) < 0.4 * results.rows[0].macs
    assert_the_figures_are_those_of(file, results, patches)


def test_the_answer_is_int8_even_where_fp32_is_faster(compressed, dense, patches, monkeypatch):
    def fp32_is_faster(files, *_):
        return [Times(latency_ms=1.0 if path.stem == "fp32" else 2.0) for path, _ in files]

    monkeypatch.setattr(THIS_MACHINE, "time_files", fp32_is_faster)
    options = "--max-latency=1.5ms", "--set=latency.runs=3"
    monkeypatch.setattr(Walk, "_descend", lambda _, dense_model: dense_model)
    outcome, results, file = compress_again(compressed, dense, patches, "float", *options)
    assert (outcome.exit_code, results.search.misses) == (1, ["2.00 ms is over 1.5 ms"])
    assert_the_figures_are_those_of(file, results, patches)

    again = slimlab.run(results.path.with_name("recipe.yaml"), workdir=results.path.parents[2])
    assert (again.rows[-1].variant, again.rows[-1].digest) == ("compressed", model_digest(file))


def test_a_model_that_is_fast_enough_is_only_quantized(compressed, dense, patches):
    outcome, results, file = compress_again(compressed, dense, patches, "enough", "--max-latency=60000ms")
    assert (outcome.exit_code, results.search.met) == (0, True)
    assert answer(results).macs == results.rows[0].macs
    assert_the_figures_are_those_of(file, results, patches)


def test_retime_gives_a_new_verdict_on_the_same_models(compressed, dense, patches, monkeypatch):
    options = "retimed", "--max-latency=60000ms", "--set=latency.runs=4"
    assert compress_again(compressed, dense, patches, *options)[1].search.met
    for stage in STAGES.values():
        monkeypatch.setattr(stage, "run", None)
    monkeypatch.setattr(
        THIS_MACHINE, "time_files", lambda files, *_: [Times(latency_ms=70_000.0)] * len(files)
    )
    outcome, retimed, _ = compress_again(compressed, dense, patches, *options, "--retime")
    assert (outcome.exit_code, answer(retimed).latency_ms) == (1, 70_000)

    monkeypatch.setattr(THIS_MACHINE, "time_files", None)
    assert compress_again(compressed, dense, patches, *options)[1].rows == retimed.rows


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("yolov4-tini", "did you mean 'yolov4-tiny'"),
        ("yolov4-tiny --max-size big", "not a size"),
        ("yolov4-tiny --set search.epoch=3", "did you mean 'epochs'"),
        ("yolov4-tiny --set finetune.epochs=0", "finetune: epochs"),
    ],
)
@pytest.mark.parametrize("name", ["compress", "other"])
def test_bad_input_marks_the_earlier_results_of_its_name_as_unfinished(arguments, cause, name, tmp_path):
    earlier = {one: put(tmp_path / "reports" / one / "results.json", "{}") for one in ("compress", "other")}
    naming = [] if name == "compress" else [f"--set=name={name}"]
    outcome = cli("compress", *arguments.split(), *naming, "--data", "photos", "--workdir", tmp_path)
    assert outcome.exit_code == 2
    assert cause in unfinished_run(earlier.pop(name))
    assert [unfinished_run(path) for path in earlier.values()] == [None]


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
        ("--set split.seed=3", "it was trained with split.seed 0"),
        ("--set runtimes=ncnn", "no INT8 files for ncnn; add or choose another runtime"),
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
    assert controlled.val_ap50 >= full.val_ap50
    assert (aware.image_size, aware.val_ap50 > 0.7) == (96, True)
    assert load_checkpoint(results.path.parent / results.variants["aware"].checkpoint).card.image_size == 96
