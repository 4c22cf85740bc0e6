import json
import shutil
from dataclasses import replace

import pytest

import slimlab
from slimlab.core.output_record import RECORD_NAME
from slimlab.inference import runtimes
from tests.cli.test_process import watch
from tests.helpers import cli


@pytest.fixture
def copied(results, tmp_path):
    """The run as it lies on a device."""
    for kind in ("reports", "checkpoints"):
        shutil.copytree(results.path.parents[2] / kind / "small", tmp_path / kind / "small")
    return tmp_path / "reports/small"


def test_its_times_become_a_column(copied, results, tmp_path):
    _, modules = watch(tmp_path / "home", "bench", copied, "--name", "Pi 5", "--runtime", "onnxruntime")
    assert not modules & {"torch", "onnx", "openvino", "matplotlib", "scipy", "PIL", "yaml"}
    moved = shutil.move(copied / "bench-Pi 5.json", tmp_path / "board.json")
    (run,) = slimlab.compare(results.path, moved)
    assert [bool(row.device_ms) for row in run.rows] == [row.runtime == "onnxruntime" for row in results.rows]
    assert [row.latency_ms for row in run.rows] == [row.latency_ms for row in results.rows]
    assert run.rows[0].device_ms == {"Pi 5": slimlab.compare(moved)[0].rows[0].latency_ms}
    for format in ("table", "markdown", "latex", "html", "csv"):
        assert "Pi 5" in slimlab.render([run], format)


def test_an_absent_runtime_is_left_out_and_a_file_beside_the_results_is_found(copied, monkeypatch):
    monkeypatch.setitem(
        runtimes.RUNTIMES, "openvino", replace(runtimes.RUNTIMES["openvino"], packages=("none",))
    )
    outcome = cli("bench", copied, "--name", "board")
    assert (outcome.exit_code, "'openvino' is not installed" in outcome.stderr) == (0, True)
    assert slimlab.compare(copied)[0].devices == ["board"]
    assert cli("bench", copied, "--runtime", "openvino").exit_code == 2


def test_it_replaces_its_own_times_but_not_another_machines(copied):
    path = slimlab.bench(copied, name="board", runtime="onnxruntime").path
    assert slimlab.bench(copied, name="board", runtime="onnxruntime").path == path
    (copied / RECORD_NAME).unlink()
    path.write_text(json.dumps(json.loads(path.read_text()) | {"machine": {"cpu": "Cortex-A76"}}))
    with pytest.raises(slimlab.InputError, match="--force"):
        slimlab.bench(copied, name="board", runtime="onnxruntime")
    assert "Cortex-A76" in path.read_text()


def test_it_neither_replaces_results_nor_times_another_file(copied, results):
    assert "replace an input" in cli("bench", copied, "-o", copied / "results.json").stderr
    shutil.copy(copied / results.rows[-2].file, copied / results.rows[0].file)
    assert "not the file that the results measured" in cli("bench", copied).stderr
