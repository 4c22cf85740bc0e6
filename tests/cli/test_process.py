"""What a command imports and reaches for, seen in a process of its own."""

import json
import os
import subprocess
import sys

# Records, and refuses, each attempt to reach the network or to start telemetry's helper processes.
WATCHED = """
import json, sys
attempts = []
def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto", "urllib.Request", "os.fork"):
        attempts.append(event)
        raise OSError("refused")
sys.addaudithook(watch)
from slimlab.cli.main import main
code = main(sys.argv[1:], standalone_mode=False)
print(json.dumps([code or 0, attempts, [name for name, module in sys.modules.items() if module]]))
"""


def watch(home, *arguments):
    """Runs a command as a new user would, without the variables that make libraries hold back."""
    home.mkdir(exist_ok=True)
    environment = {"HOME": str(home), "PATH": os.environ["PATH"]}
    command = [sys.executable, "-c", WATCHED, *map(str, arguments)]
    finished = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    code, attempts, modules = json.loads(finished.stdout.splitlines()[-1])
    assert code == 0
    return attempts, set(modules)


def test_a_run_sends_nothing_and_leaves_no_identifier(recipe, tmp_path):
    changes = "--smoke", "--set=variants={baseline: {}}"
    attempts, modules = watch(tmp_path / "home", "run", recipe, "--workdir", tmp_path, *changes)
    assert {"nncf", "openvino", "onnxruntime", "torch"} <= modules
    assert attempts == []
    assert "openvino_telemetry" not in modules
    assert [
        path for path in (tmp_path / "home").rglob("*") if path.is_file() and "font" not in str(path)
    ] == []


def test_commands_import_only_what_they_need(results, recipe, patches, tmp_path):
    model = results.path.parent / results.rows[0].file
    for arguments, unwanted in [
        (["--help"], {"numpy", "pydantic", "rich"}),
        # The gate parses an ONNX file to see that it is whole, and so needs onnx, but no runtime.
        (["gate", results.path, "--max-size", "1GB"], {"torch", "onnxruntime", "openvino"}),
        (["run", recipe, "--workdir", recipe.parent], {"torch", "onnxruntime", "openvino", "matplotlib"}),
        (["inspect", "yolo11n", "--image-size", "64"], {"timm", "torchvision", "onnx"}),
        (["eval", model, "--data", patches], {"torch", "openvino"}),
        (["predict", model, patches / "images/val", "-o", tmp_path / "found"], {"torch", "openvino", "onnx"}),
    ]:
        assert not watch(tmp_path / "home", *arguments)[1] & unwanted


def test_the_predictor_needs_only_numpy_opencv_and_onnxruntime(results):
    script = """
import sys, cv2, numpy, onnxruntime
before = set(sys.modules)
import slimlab
slimlab.Predictor(sys.argv[1])(numpy.zeros((50, 80, 3), numpy.uint8))
added = {name.partition(".")[0] for name in sys.modules.keys() - before if sys.modules[name]}
print(sorted(added - sys.stdlib_module_names - {"numpy"}))
"""
    command = [sys.executable, "-c", script, results.path.parent / results.rows[0].file]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "['slimlab']\n"
