"""Static INT8 for OpenVINO, through NNCF."""

import ctypes
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import nncf
import openvino

from slimlab.inference.model_files import OPENVINO, model_parts
from slimlab.inference.sessions.openvino import CORE, boxes_and_scores, read_openvino
from slimlab.targets.int8 import Calibration
from slimlab.targets.onnx.graph import decoding_nodes, read_onnx
from slimlab.targets.quiet import quiet


def to_openvino_int8(source: Path, folder: Path, calibration: Calibration) -> Path:
    """Writes an INT8 version of an FP32 ONNX file into `folder`, and returns its `.xml` file.

    NNCF works on the OpenVINO model. What it makes of the ONNX file runs little faster than FP32.
    """
    model = read_openvino(source)
    present = {node.get_friendly_name() for node in model.get_ops()}
    float_nodes = [name for name in decoding_nodes(read_onnx(source)) if name in present]
    with quiet(), _keeping_signal_stack():
        quantized = _quantize(model, float_nodes, calibration)
    path = folder / OPENVINO.file_name("int8")
    _save(quantized, path)
    return path


def _quantize(model: openvino.Model, float_nodes: list[str], calibration: Calibration) -> openvino.Model:
    images = nncf.Dataset(calibration.images, lambda image: image()[None])
    overflow_fix = nncf.OverflowFix.ENABLE if calibration.scheme.reduce_range else nncf.OverflowFix.DISABLE
    advanced = nncf.AdvancedQuantizationParameters(overflow_fix=overflow_fix)
    options = {
        "preset": nncf.QuantizationPreset.MIXED,  # LeakyReLU's outputs are far from symmetric
        "subset_size": len(calibration.images),
        "ignored_scope": nncf.Scope(names=float_nodes),
    }
    control = calibration.accuracy_control
    if control is None:
        return nncf.quantize(model, images, advanced_parameters=advanced, **options)

    def validate(compiled: openvino.CompiledModel, items: Iterable[object]) -> float:
        # Given no score for single images, NNCF ranks layers by how far they move the outputs on `images`.
        if len(list(items)) < len(calibration.images):
            raise NotImplementedError
        return control.score(lambda batch: boxes_and_scores(compiled(batch)))

    return nncf.quantize_with_accuracy_control(
        model,
        images,
        images,
        validate,
        max_drop=control.max_drop,
        advanced_quantization_parameters=advanced,
        **options,
    )


def _save(model: openvino.Model, path: Path) -> None:
    """By way of a scratch folder, because Python's copy tells a full disk as such."""
    with tempfile.TemporaryDirectory() as scratch:
        saved = Path(scratch, path.name)
        openvino.save_model(model, saved, compress_to_fp16=False)
        read_openvino(saved)  # raises if it was not written whole
        for part in model_parts(saved):
            shutil.copyfile(part, path.with_name(part.name))


@contextmanager
def _keeping_signal_stack() -> Iterator[None]:
    """On Linux, each OpenVINO core sets a stack for signal handlers.

    NNCF's short-lived cores can leave one set that is freed, and then Ctrl-C is a segmentation fault.
    """
    if sys.platform != "linux":
        yield
        return
    CORE.get_property("CPU", "FULL_DEVICE_NAME")  # our own core, which stays, now sets its stack
    sigaltstack = ctypes.CDLL(None).sigaltstack
    stack = (ctypes.c_size_t * 3)()  # a stack_t
    sigaltstack(None, stack)
    try:
        yield
    finally:
        sigaltstack(stack, None)
