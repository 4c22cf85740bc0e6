"""From an ONNX file to an FP32 or FP16 ncnn file, through the program pnnx."""

import json
import subprocess
import tempfile
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import onnx

from slimlab.core.errors import InputError, SlimlabError
from slimlab.core.files import write_json
from slimlab.inference.metadata import Metadata
from slimlab.inference.model_files import NCNN, model_parts
from slimlab.inference.runtimes import load_session
from slimlab.metrics.agreement import check_agreement
from slimlab.targets.onnx.graph import read_onnx
from slimlab.targets.onnx.pixels import take_floats

_TOLERANCES = {"fp32": 1e-3, "fp16": 0.05}


def to_ncnn(source: Path, folder: Path, dtype: str) -> Path:
    """Writes the three files into `folder`, checks them against `source`, and returns the `.param` one."""
    original = load_session(source, threads=1)
    path = folder / NCNN.file_name(dtype)
    graph_file, weights_file, metadata_file = model_parts(path)

    model = read_onnx(source)
    take_floats(model)
    with tempfile.TemporaryDirectory() as scratch:
        onnx.save(model, Path(scratch, "model.onnx"))
        _run_pnnx(Path(scratch, "model.onnx"), dtype)
        graph_file.write_bytes(Path(scratch, "model.ncnn.param").read_bytes())
        weights_file.write_bytes(Path(scratch, "model.ncnn.bin").read_bytes())
    _write_metadata(metadata_file, original.metadata, dtype)

    converted = load_session(path, threads=1)
    input_shape = original.metadata.blank_input().shape
    images = np.random.default_rng(0).integers(0, 256, input_shape, np.uint8)
    check_agreement("pnnx", original(images), converted(images), _TOLERANCES[dtype])
    return path


def _run_pnnx(source: Path, dtype: str) -> None:
    """It writes its many files beside `source`."""
    package = find_spec("pnnx")
    if not package or not package.origin:
        raise InputError("runtime 'ncnn' needs pnnx to make its files; pip install pnnx")
    program = Path(package.origin).with_name("pnnx")
    command = [str(program), source.name, "fp16=1" if dtype == "fp16" else "fp16=0"]
    finished = subprocess.run(command, cwd=source.parent, capture_output=True, text=True, errors="replace")
    if finished.returncode:
        raise SlimlabError(f"pnnx could not convert the model: {finished.stderr.strip()[-300:]}")


def _write_metadata(path: Path, metadata: Metadata, dtype: str) -> None:
    content = {key: json.loads(value) for key, value in metadata.entries().items()}
    content["preprocessing"] |= {"layout": "CHW", "dtype": "float32, from 0 to 255"}
    content["dtype"] = dtype
    write_json(path, content)
