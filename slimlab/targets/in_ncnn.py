"""ncnn on the CPU, in FP32 or FP16. pnnx makes its files from the ONNX one."""

import json
import math
import subprocess
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import ncnn
import numpy as np

from slimlab.core.errors import InputError, SlimlabError
from slimlab.core.files import read_json, read_text, write_json
from slimlab.inference.metadata import Metadata
from slimlab.inference.model_files import model_parts
from slimlab.metrics.agreement import check_agreement

if TYPE_CHECKING:
    from slimlab.metrics.cost import Cost

INPUT, OUTPUTS = "in0", ("out0", "out1")  # as pnnx names them
_TOLERANCES = {"fp32": 1e-3, "fp16": 0.05}
_WEIGHTED = {
    "Convolution": (5, 6),
    "ConvolutionDepthWise": (5, 6),
}  # the keys of "has a bias" and the weights


class NcnnSession:
    def __init__(self, path: Path, threads: int | None) -> None:
        _, weights, sidecar = model_parts(path)
        entries = {key: json.dumps(value) for key, value in dict(read_json(sidecar)).items()}
        self.metadata, self._net = Metadata.from_entries(entries, sidecar), ncnn.Net()
        options = self._net.opt
        options.num_threads = threads or options.num_threads
        options.use_vulkan_compute = options.use_bf16_storage = False
        # Or an FP32 file silently runs in FP16 on Arm.
        half = entries.get("dtype") == '"fp16"'
        options.use_fp16_packed = options.use_fp16_storage = options.use_fp16_arithmetic = half
        if self._net.load_param(str(path)) or self._net.load_model(str(weights)):
            raise InputError(f"{path}: ncnn cannot load it")

    def __call__(self, images: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        boxes, scores = self.blobs(images[0], OUTPUTS)
        return boxes[None], scores[None]

    def blobs(self, image: np.ndarray, names: tuple[str, ...]) -> Iterator[np.ndarray]:
        pixels = ncnn.Mat.from_pixels(image, ncnn.Mat.PixelType.PIXEL_RGB, image.shape[1], image.shape[0])
        with self._net.create_extractor() as extractor:
            extractor.input(INPUT, pixels)
            for name in names:
                failed, blob = extractor.extract(name)
                if failed:
                    raise SlimlabError(f"ncnn could not compute '{name}'")
                yield np.array(blob)


def load(path: Path, threads: int | None) -> NcnnSession:
    return NcnnSession(path, threads)


def cost(path: Path) -> "Cost":
    """Of the convolutions, which are all that has weights but for DFL's 16."""
    from slimlab.metrics.cost import Cost, Layer

    session, rows = load(path, 1), [line.split() for line in read_text(path).splitlines()]
    convs, layers = [row for row in rows if row and row[0] in _WEIGHTED], []
    session._net.opt.lightmode = False  # keeps each blob for the next question
    blobs = session.blobs(
        session.metadata.blank_input()[0], tuple(name for row in convs for name in row[4:6])
    )
    for kind, name, _, _, _, _, *settings in convs:
        values, (before, after) = dict(one.split("=") for one in settings), (next(blobs), next(blobs))
        has_bias, weights = (int(values.get(str(key), 0)) for key in _WEIGHTED[kind])
        shapes = {"input_shape": [1, *before.shape], "output_shape": [1, *after.shape]}
        params, macs = weights + has_bias * len(after), weights * math.prod(after.shape[1:])
        layers.append(
            Layer.model_validate({"name": name, "kind": kind, "params": params, "macs": macs} | shapes)
        )
    return Cost(layers=layers)


def from_onnx(source: Path, folder: Path, dtype: str) -> Path:
    import onnx

    from slimlab.targets import in_onnxruntime
    from slimlab.targets.onnx.graph import read_onnx
    from slimlab.targets.onnx.stem import take_floats

    if not (package := find_spec("pnnx")) or not package.origin:
        raise InputError("runtime 'ncnn' needs pnnx to make its files; pip install pnnx")
    reference, target = in_onnxruntime.load(source, 1), folder / f"{dtype}.ncnn.param"
    with tempfile.TemporaryDirectory() as scratch:
        take_floats(model := read_onnx(source))
        onnx.save(model, Path(scratch, "model.onnx"))
        command = [str(Path(package.origin).with_name("pnnx")), "model.onnx", f"fp16={int(dtype == 'fp16')}"]
        finished = subprocess.run(command, cwd=scratch, capture_output=True, text=True, errors="replace")
        if finished.returncode:
            raise SlimlabError(f"pnnx could not convert the model: {finished.stderr.strip()[-300:]}")
        for part in model_parts(target)[:2]:
            part.write_bytes(Path(scratch, f"model.ncnn{part.suffix}").read_bytes())
    about = {key: json.loads(value) for key, value in reference.metadata.entries().items()}
    about["preprocessing"] |= {"layout": "CHW", "dtype": "float32, from 0 to 255"}
    write_json(model_parts(target)[2], about | {"dtype": dtype})

    images = np.random.default_rng(0).integers(0, 256, reference.metadata.blank_input().shape, np.uint8)
    check_agreement("pnnx", reference(images), load(target, 1)(images), _TOLERANCES[dtype])
    return target
