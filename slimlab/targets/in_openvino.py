"""OpenVINO on the CPU: running a file, and static INT8 through NNCF."""

import ctypes
import math
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import openvino

from slimlab.core.errors import InputError
from slimlab.inference.metadata import OUTPUT_NAMES, Metadata
from slimlab.inference.model_files import model_parts
from slimlab.metrics.cost import Cost, Layer
from slimlab.targets.quiet import quiet
from slimlab.targets.runtimes import Calibration

_CORE = openvino.Core()
_WEIGHTED = ("Convolution", "GroupConvolution", "MatMul")
_UNPACKING = ("Convert", "Multiply", "Subtract", "Reshape", "Transpose", "FakeQuantize")


class OpenVinoSession:
    def __init__(self, path: Path, threads: int | None) -> None:
        model = _read(path)
        # OpenVINO files an ONNX model's metadata under "framework", and keeps it there in its own format.
        entries = model.get_rt_info(["framework"]).astype(dict) if model.has_rt_info(["framework"]) else {}
        self.metadata = Metadata.from_entries(
            {key: value.astype(str) for key, value in entries.items()}, path
        )
        config = {
            "PERFORMANCE_HINT": "LATENCY",
            "INFERENCE_NUM_THREADS": threads or 0,
            "ENABLE_CPU_PINNING": False,
            "INFERENCE_PRECISION_HINT": "f32",  # or an FP32 file silently runs in bfloat16 on some CPUs
        }
        self._request = _CORE.compile_model(model, "CPU", config).create_infer_request()

    def __call__(self, images: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return _outputs(self._request.infer(images, share_inputs=True))


def _outputs(by_name: Mapping[str, np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    return by_name[OUTPUT_NAMES[0]], by_name[OUTPUT_NAMES[1]]


def load(path: Path, threads: int | None) -> OpenVinoSession:
    return OpenVinoSession(path, threads)


def from_onnx(source: Path, folder: Path, dtype: str) -> Path:
    from slimlab.targets.onnx.half import in_dtype

    return in_dtype(source, folder, dtype)


def cost(path: Path) -> Cost:
    model, layers, seen = _read(path), [], set()
    if (shape := model.input().get_partial_shape()).is_dynamic:
        model.reshape([1, *(side.get_length() for side in list(shape)[1:])])
    for op in model.get_ordered_ops():
        kind = op.get_type_name()
        weights = _constant_behind(op.input_value(1).get_node()) if kind in _WEIGHTED else None
        if weights is not None or kind in ("MaxPool", "Interpolate"):
            output_shape, params, macs = list(op.get_output_shape(0)), 0, 0
            if weights is not None:
                width = output_shape[-1 if kind == "MatMul" else 1]
                macs = weights.size * math.prod(output_shape) // width
                is_new = (content := hash(weights.tobytes())) not in seen
                params = is_new * (weights.size + width * _has_bias(op))
                seen.add(content)
            shapes = {"input_shape": list(op.get_input_shape(0)), "output_shape": output_shape}
            layers.append(Layer(name=op.get_friendly_name(), kind=kind, params=params, macs=macs, **shapes))
    return Cost(layers=layers)


def _constant_behind(node: openvino.Node) -> np.ndarray | None:
    """Stored weights, through whatever unpacks them. None for a computed tensor."""
    while node.get_type_name() in _UNPACKING:
        node = node.input_value(0).get_node()
    return node.data if node.get_type_name() == "Constant" else None


def _has_bias(op: openvino.Node) -> bool:
    after = (target.get_node() for target in op.output(0).get_target_inputs())
    return any(
        n.get_type_name() == "Add" and _constant_behind(n.input_value(1).get_node()) is not None
        for n in after
    )


def quantize_int8(source: Path, folder: Path, calibration: Calibration) -> Path:
    """NNCF works on the OpenVINO model. What it makes of the ONNX file runs little faster than FP32."""
    import nncf

    from slimlab.targets.onnx.graph import decoding_nodes, read_onnx

    model, images, score = _read(source), calibration.images, calibration.score
    present = {op.get_friendly_name() for op in model.get_ops()}
    ignored = [name for name in decoding_nodes(read_onnx(source)) if name in present]
    data = nncf.Dataset(images, lambda image: image()[None])
    advanced = nncf.AdvancedQuantizationParameters(
        overflow_fix=nncf.OverflowFix.ENABLE if calibration.reduce_range else nncf.OverflowFix.DISABLE
    )
    options = {
        "preset": nncf.QuantizationPreset.MIXED,  # LeakyReLU's outputs are far from symmetric
        "subset_size": len(images),
        "ignored_scope": nncf.Scope(names=ignored),
    }
    with quiet(), _keeping_signal_stack():
        if score is None:
            quantized = nncf.quantize(model, data, advanced_parameters=advanced, **options)
        else:
            # Given no score for single images, NNCF ranks layers by how far they move the outputs on `data`.
            def validate(compiled: openvino.CompiledModel, items: Iterable[object]) -> float:
                if len(list(items)) < len(images):
                    raise NotImplementedError
                return score(lambda batch: _outputs(compiled(batch)))

            quantized = nncf.quantize_with_accuracy_control(
                model,
                data,
                data,
                validate,
                max_drop=calibration.max_drop,
                advanced_quantization_parameters=advanced,
                **options,
            )
    target = folder / "int8.xml"
    with tempfile.TemporaryDirectory() as scratch:  # copied by Python, which tells a full disk as such
        openvino.save_model(quantized, saved := Path(scratch, target.name), compress_to_fp16=False)
        _read(saved)
        for part in model_parts(saved):
            shutil.copyfile(part, folder / part.name)
    return target


@contextmanager
def _keeping_signal_stack() -> Iterator[None]:
    """On Linux, each OpenVINO core sets a stack for signal handlers.

    NNCF's short-lived cores can leave one set that is freed, and then Ctrl-C is a segmentation fault.
    """
    if sys.platform != "linux":
        yield
        return
    _CORE.get_property("CPU", "FULL_DEVICE_NAME")  # our own core, which stays, now sets its stack
    sigaltstack = ctypes.CDLL(None).sigaltstack
    stack = (ctypes.c_size_t * 3)()  # a stack_t
    sigaltstack(None, stack)
    try:
        yield
    finally:
        sigaltstack(stack, None)


def _read(path: Path) -> openvino.Model:
    try:
        return _CORE.read_model(path)
    except RuntimeError as error:
        cause = str(error).strip().splitlines()[-1]
        raise InputError(f"{path}: OpenVINO cannot load it: {cause}") from None
