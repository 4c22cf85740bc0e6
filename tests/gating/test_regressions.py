import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

import slimlab
from slimlab.devices.base import Times
from slimlab.devices.this_machine import THIS_MACHINE
from slimlab.inference.model_files import model_parts
from slimlab.targets.host.target import Host
from tests.helpers import cli, put

SLIM = "--variant", "slim0.5", "--dtype", "int8", "--runtime", "onnxruntime"
CI = Path(__file__).parents[2] / ".ci"


@pytest.fixture
def run(results, tmp_path):
    """A copy of the shared run, with a baseline of its slim INT8 file."""
    for folder in ("reports/small", "checkpoints/small"):
        shutil.copytree(results.path.parents[2] / folder, tmp_path / folder)
    arguments = "--baseline", tmp_path / "baseline.json", "--max-slowdown", "10%", "--update-baseline"
    assert cli("gate", tmp_path / "reports/small", *SLIM, *arguments).exit_code == 0
    return tmp_path


def failures(run, *arguments):
    outcome = cli("gate", run / "reports/small", *arguments)
    lines = [line for line in outcome.stdout.splitlines() if line.startswith("FAIL")]
    assert outcome.exit_code == bool(lines)
    return "\n".join(lines)


def rewrite(path, change):
    change(content := json.loads(path.read_text()))
    path.write_text(json.dumps(content))


def test_absolute_limits(run, results):
    row = next(row for row in results.rows if (row.variant, row.dtype) == ("slim0.5", "int8"))
    for flag, figure, step in [("params", row.params, -1), ("macs", row.macs, -1)]:
        assert failures(run, *SLIM, f"--max-{flag}={figure}") == ""
        assert "limit" in failures(run, *SLIM, f"--max-{flag}={figure + step}")
    assert failures(run, *SLIM, f"--min-ap={100 * row.ap}", "--min-ap50=50") == ""
    assert "AP50-95" in failures(run, *SLIM, f"--min-ap={100 * row.ap + 0.01}")


def test_a_swapped_file_fails_whatever_the_results_say(run):
    limits = *SLIM, "--baseline", run / "baseline.json", "--max-growth", "2%", "--max-ap-drop", "1"
    assert failures(run, *limits) == ""
    shutil.copy(run / "checkpoints/small/baseline/int8.onnx", run / "checkpoints/small/slim0.5/v1")
    found = failures(run, *limits)
    assert (found.count("growth in"), "has changed since its AP" in found) == (3, True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda content: content["rows"][0].update(ap50=None), "the baseline has no ap50"),
        (lambda content: content["rows"].clear(), "not in the baseline"),
        (lambda content: content["data"].update(fingerprint="x", test_fingerprint="y"), "other test data"),
    ],
)
def test_what_cannot_be_shown_to_hold_fails(change, cause, run):
    rewrite(run / "baseline.json", change)
    assert cause in failures(run, *SLIM, "--baseline", run / "baseline.json", "--max-ap-drop", "1")


def test_a_drop_in_ap_is_held_against_its_limit(run):
    rewrite(run / "baseline.json", lambda content: content["rows"][0].update(ap50=0.9))
    limits = *SLIM, "--baseline", run / "baseline.json", "--max-ap-drop", "1"
    for ap50, fails in [(0.95, False), (0.89, False), (0.889, True)]:
        content = json.loads((run / "reports/small/results.json").read_text())
        content["rows"] = [row | {"ap50": ap50} for row in content["rows"]]
        put(run / "reports/small/results.json", json.dumps(content))
        assert ("drop in AP50" in failures(run, *limits)) == fails


DAMAGES = {
    "empty": lambda content: b"",
    "text": lambda content: b"not a model\n",
    "half": lambda content: content[: len(content) // 2],
    "last bytes": lambda content: content[:-5],
    "pointer": lambda content: b"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n",
}


def assert_only_the_whole_model_passes(path):
    parts = model_parts(path)
    size_bytes = sum(part.stat().st_size for part in parts)
    assert slimlab.gate(path, max_size=size_bytes)
    assert not slimlab.gate(path, max_size=size_bytes - 1)
    for part in parts:
        whole = part.read_bytes()
        for name, damage in DAMAGES.items():
            part.write_bytes(damage(whole))
            (check,) = slimlab.gate(path, max_size="1GB").checks
            assert not check.passed, (part.name, name)
            assert ("Git LFS" in check.detail) == (name == "pointer")
        part.write_bytes(whole)


@pytest.mark.parametrize("name", ["int8.onnx", "int8.xml", "model.safetensors"])
def test_a_damaged_model_fails_a_size_check(name, run):
    assert_only_the_whole_model_passes(run / "checkpoints/small/slim0.5" / name)


def test_a_damaged_ncnn_model_fails_a_size_check(run):
    pytest.importorskip("ncnn")
    source = run / "checkpoints/small/slim0.5/fp32.onnx"
    assert_only_the_whole_model_passes(Host().converter("ncnn").convert(source, run, "fp16"))


def test_a_variant_that_has_vanished_fails(run):
    rewrite(run / "reports/small/results.json", lambda content: content.update(rows=content["rows"][:1]))
    assert "but not in these results" in failures(
        run, "--baseline", run / "baseline.json", "--max-growth", "2%"
    )


def test_latency_is_a_ratio_of_two_files_and_never_a_stored_figure(run, monkeypatch):
    limits = *SLIM, "--baseline", run / "baseline.json", "--max-slowdown"
    rewrite(run / "baseline.json", lambda content: content["rows"][0].update(latency_ms=1e-9))
    assert failures(run, *limits, "100000%") == ""

    def time_files(files, *_):
        return [Times(latency_ms=1.0 if "baseline.models" in path.parts else 1.2) for path, _ in files]

    with monkeypatch.context() as patched:
        patched.setattr(THIS_MACHINE, "time_files", time_files)
        assert failures(run, *limits, "25%") == ""
        assert "1.20 times" in failures(run, *limits, "15%")
    shutil.rmtree(run / "baseline.models")
    assert "is missing" in failures(run, *limits, "100000%")


def test_an_update_keeps_other_rows_and_needs_the_limits_to_hold(run):
    update, path = ("--variant=baseline", "--update-baseline", "--baseline"), run / "baseline.json"
    assert "left as it was" in failures(run, "--max-size=1KB", *update, path)
    assert len(json.loads(path.read_text())["rows"]) == 1
    assert failures(run, *update, path) == ""
    assert len(json.loads(path.read_text())["rows"]) == 7
    for other in (run / "reports/small/results.json", put(run / "notes.json", "{}")):
        before = other.read_text()
        assert cli("gate", run / "reports/small", *update, other).exit_code == 2
        assert other.read_text() == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--variant slim0.5", "nothing to check"),
        ("--min-ap50 0.9", "write 90"),
        ("--max-growth 2%", "needs a baseline"),
        ("--baseline b.json", "a baseline needs"),
        ("--baseline b.json --max-growth 0.02", "write it like 2%"),
        ("--baseline b.json --max-growth 2%", "no such baseline"),
    ],
)
def test_a_gate_that_could_not_fail_is_refused(arguments, cause, results):
    outcome = cli("gate", results.path, *arguments.split())
    assert (outcome.exit_code, cause in outcome.stderr) == (2, True)


def test_the_summary_and_junit_keep_names_as_text(write_results, tmp_path):
    path = write_results([("a|<b>&\x01", "int8", 1000, 0.5, 1), ("ok", "int8", 100, 0.5, 1)])
    cli("gate", path, "--max-size=500", "--summary", tmp_path / "s.md", "--junit", tmp_path / "j.xml")
    suite = ElementTree.parse(tmp_path / "j.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    assert suite.find("testcase[failure]").get("classname").startswith("a|<b>&\\x01")
    assert "| FAIL | a\\|&lt;b&gt;&amp;" in (tmp_path / "s.md").read_text()


def test_a_widened_model_fails_the_projects_own_gate(tmp_path):
    changes = {"model.width": 0.3, "training.max_steps": 1, "variants": {"baseline": {}}}
    verdict = slimlab.gate(slimlab.run(CI / "gate.yaml", changes=changes, workdir=tmp_path).path)
    assert {check.name for check in verdict.checks if not check.passed} > {"growth in size", "growth in MACs"}
