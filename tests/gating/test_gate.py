import json
import shutil
import subprocess
import sys

import onnx
import pytest

import slimlab
from slimlab.recipe.plan import make_plan
from slimlab.results.last_run import mark_unfinished
from tests.gating.small_models import one_convolution, onnx_of_size
from tests.helpers import cli, put

ROWS = [("baseline", "fp32", 1000, 0.9, 10), ("slim", "int8", 100, 0.9, 2)]


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ("--max-size 1KB", 0),
        ("--max-size 999", 1),
        ("--max-size 100B --variant slim", 0),
        ("--max-size 99B --dtype int8", 1),
        ("--max-size 1GB --variant absent", 1),
        ("--max-size 100 --variant baseline --variant slim", 1),
        ("--max-size 100 --dtype fp32 --dtype int8", 1),
        ("--max-size 1KB --variant baseline --variant slim", 0),
        ("--max-size 1KB --variant absent --variant slim", 1),
        ("--max-size 1KB --runtime absent --runtime onnxruntime", 1),
        ("--max-size 1KB --variant baseline --variant slim --dtype int8", 1),
        ("--max-size 1 --max-size 1GB", 2),
        ("--max-size large", 2),
        ("", 2),
    ],
)
def test_exit_codes(options, code, write_results):
    assert cli("gate", write_results(ROWS).parent, *options.split()).exit_code == code


def test_it_measures_the_file_and_fails_without_one(write_results, tmp_path):
    path = write_results(ROWS)
    (tmp_path / "1.onnx").write_bytes(onnx_of_size(5000))
    (tmp_path / "0.onnx").unlink()
    outcome = cli("gate", path, "--max-size", "2KB")
    assert outcome.exit_code == 1
    assert outcome.stdout.count("FAIL") == 2
    assert "5,000 bytes" in outcome.stdout


def test_results_without_rows_fail(write_results):
    assert cli("gate", write_results([]), "--max-size", "1GB").exit_code == 1


def test_names_are_one_or_a_list_in_python_and_in_the_stored_block(write_results):
    path = write_results(ROWS, gate={"variant": "slim", "max_size": 100})
    assert slimlab.gate(path)
    assert not slimlab.gate(path, variant="baseline")
    assert not slimlab.gate(path, variant=("baseline", "slim"))
    write_results(ROWS, gate={"variant": ["baseline", "slim"], "max_size": 100})
    assert [check.passed for check in slimlab.gate(path).checks] == [False, True]
    with pytest.raises(slimlab.InputError, match="at least 1 item"):
        slimlab.gate(path, variant=[])


def test_a_recipe_may_gate_only_variants_that_it_has(recipe):
    gate = {"gate.max_size": "1MB"}
    assert make_plan(recipe, gate | {"gate.variant": ["baseline", "slim0.5"]}).gate.variant[1] == "slim0.5"
    with pytest.raises(slimlab.InputError, match="unknown variant 'wide'"):
        make_plan(recipe, gate | {"gate.variant": ["baseline", "wide"]})


def test_no_cut_of_an_onnx_file_passes(tmp_path):
    whole = one_convolution().SerializeToString()
    path = tmp_path / "model.onnx"
    passing = []
    for length in range(len(whole) + 1):
        path.write_bytes(whole[:length])
        if slimlab.gate(path, max_size="1MB"):
            passing.append(length)
    assert passing == [len(whole)]


def test_weights_beside_an_onnx_file_are_weighed_and_must_be_whole(tmp_path):
    path = tmp_path / "model.onnx"
    onnx.save(one_convolution(1000), path, save_as_external_data=True, location="weights")
    size_bytes = path.stat().st_size + 4000
    assert slimlab.gate(path, max_size=size_bytes)
    assert not slimlab.gate(path, max_size=size_bytes - 1)
    put(tmp_path / "weights", "x" * 3999)
    assert "is cut off" in slimlab.gate(path, max_size="1MB").checks[0].detail


def test_a_file_that_is_no_model_fails_every_check_and_is_not_recorded(write_results, tmp_path):
    path = write_results(ROWS[:1])
    put(tmp_path / "0.onnx", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1000\n")
    verdict = slimlab.gate(path, max_size="1MB", max_params="1M", max_macs="1G", min_ap50=2, min_ap=2)
    assert ["Git LFS pointer" in check.detail and not check.passed for check in verdict.checks] == [True] * 5
    outcome = cli("gate", path, "--baseline", tmp_path / "b.json", "--update-baseline")
    assert (outcome.exit_code, "Git LFS pointer" in outcome.stderr) == (2, True)
    assert not (tmp_path / "b.json").exists()


def test_a_size_check_needs_no_torch(write_results):
    code = "import slimlab, sys; assert slimlab.gate(sys.argv[1], max_size=1000)"
    code += "; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code, write_results(ROWS)]).returncode == 0


@pytest.mark.parametrize("has_results", [True, False])
def test_a_run_that_did_not_finish_fails_and_is_not_recorded(has_results, write_results, tmp_path):
    path = write_results(ROWS)
    mark_unfinished(path.parent, "every variant failed")
    if not has_results:
        path.unlink()
    for more in ([], ["--update-baseline", "--baseline", tmp_path / "b.json"]):
        outcome = cli("gate", path.parent, "--max-size=1MB", *more)
        assert (outcome.exit_code, "every variant failed" in outcome.stdout) == (1, True)
    assert not (tmp_path / "b.json").exists()


def test_a_failed_variant_fails_and_is_not_recorded(write_results, tmp_path):
    path = write_results(ROWS, failed={"wide": "out of memory"})
    assert not slimlab.gate(path, baseline=tmp_path / "b.json", update_baseline=True)
    assert not (tmp_path / "b.json").exists()
    assert slimlab.gate(path, max_size="1MB", variant="slim")


@pytest.mark.parametrize("option", ["--summary", "--junit"])
def test_a_report_replaces_only_the_gates_own(option, write_results, tmp_path):
    path = write_results(ROWS, gate={"baseline": "../b.json", "max_ap_drop": 1})
    assert slimlab.gate(path, update_baseline=True)
    bench = put(path.with_name("bench-pi.json"), "{}")
    for kept in (path, bench, tmp_path / "0.onnx", tmp_path / "b.json"):
        before = kept.read_bytes()
        assert cli("gate", path.parent, option, kept, "--force").exit_code == 2
        assert kept.read_bytes() == before
    notes = put(tmp_path / "notes.md", "mine")
    assert cli("gate", path, option, notes).exit_code == 2
    assert notes.read_text() == "mine"
    assert cli("gate", path, option, notes, "--force").exit_code == 0
    assert cli("gate", path, option, notes, "--max-size=1").exit_code == 1
    assert "limit 1" in notes.read_text()


@pytest.mark.parametrize("names", ["a a b", "a b a", "a b mine"])
def test_a_refused_output_leaves_everything_unwritten(names, write_results, tmp_path):
    path = write_results(ROWS)
    put(tmp_path / "mine", "mine")
    before = sorted(tmp_path.iterdir())
    baseline, summary, junit = (tmp_path / name for name in names.split())
    with pytest.raises(slimlab.InputError):
        slimlab.gate(path, update_baseline=True, baseline=baseline, summary=summary, junit=junit)
    assert sorted(tmp_path.iterdir()) == before


def test_a_cloned_baseline_is_updated_but_no_other_results_file(write_results, tmp_path):
    path = write_results(ROWS, machine={"cpu": "a"})
    assert slimlab.gate(path, variant="slim", baseline=tmp_path / "b.json", update_baseline=True)
    clone = put(tmp_path / "clone/b.json", (tmp_path / "b.json").read_text())
    assert slimlab.gate(path, variant="baseline", baseline=clone, update_baseline=True)
    assert [row["variant"] for row in json.loads(clone.read_text())["rows"]] == ["slim", "baseline"]
    archived = shutil.copy(path, tmp_path / "last-year.json")
    with pytest.raises(slimlab.InputError, match="--force"):
        slimlab.gate(path, baseline=archived, update_baseline=True)
    assert slimlab.gate(path, baseline=archived, update_baseline=True, force=True)


@pytest.mark.parametrize("name", ["model.onnx", "model.xml"])
def test_a_model_without_a_fixed_input_size_passes_no_limit_on_macs(name, tmp_path):
    import openvino

    model = one_convolution()
    model.graph.input[0].type.tensor_type.shape.dim[2].dim_param = "height"
    onnx.save(model, tmp_path / "model.onnx")
    openvino.save_model(openvino.Core().read_model(tmp_path / "model.onnx"), tmp_path / "model.xml")
    size, macs = slimlab.gate(tmp_path / name, max_size="1MB", max_macs="1G").checks
    assert (size.passed, macs.passed) == (True, False)
