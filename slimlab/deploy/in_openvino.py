"""OpenVINO on the CPU: running a file, and static INT8 through NNCF."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import openvino

from slimlab.core.cost import Cost, Layer
from slimlab.core.errors import InputError
from slimlab.core.letterbox import to_network_input
from slimlab.deploy.graph import decoding_nodes, read_onnx
from slimlab.deploy.metadata import OUTPUT_NAMES, Metadata
from slimlab.deploy.quiet import quiet

_CORE = openvino.Core()
_CONVS = ("Convolution", "GroupConvolution")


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
        outputs = self._request.infer(images, share_inputs=True)
        return outputs[OUTPUT_NAMES[0]], outputs[OUTPUT_NAMES[1]]


def load(path: Path, threads: int | None) -> OpenVinoSession:
    return OpenVinoSession(path, threads)


def cost(path: Path) -> Cost:
    layers = []
    for op in _read(path).get_ordered_ops():
        if op.get_type_name() in (*_CONVS, "MaxPool", "Interpolate"):
            output_shape = list(op.get_output_shape(0))
            weights = math.prod(op.get_input_shape(1)) if op.get_type_name() in _CONVS else 0
            layers.append(
                Layer(
                    name=op.get_friendly_name(),
                    kind=op.get_type_name(),
                    input_shape=list(op.get_input_shape(0)),
                    output_shape=output_shape,
                    params=weights + output_shape[1] if weights else 0,  # every exported conv has a bias
                    macs=weights * math.prod(output_shape[2:]),
                )
            )
    return Cost(layers=layers)


def quantize_int8(source: Path, folder: Path, images: Sequence[np.ndarray], reduce_range: bool) -> Path:
    """NNCF works on the OpenVINO model. What it makes of the ONNX file runs little faster than FP32."""
    import nncf

    model = _read(source)
    present = {op.get_friendly_name() for op in model.get_ops()}
    ignored = [name for name in decoding_nodes(read_onnx(source)) if name in present]
    overflow_fix = nncf.OverflowFix.ENABLE if reduce_range else nncf.OverflowFix.DISABLE
    with quiet():
        quantized = nncf.quantize(
            model,
            nncf.Dataset(images, lambda image: to_network_input(image[None])),
            preset=nncf.QuantizationPreset.MIXED,  # LeakyReLU's outputs are far from symmetric
            subset_size=len(images),
            ignored_scope=nncf.IgnoredScope(names=ignored),
            advanced_parameters=nncf.AdvancedQuantizationParameters(overflow_fix=overflow_fix),
        )
    target = folder / "int8.xml"
    openvino.save_model(quantized, target, compress_to_fp16=False)
    return target


def _read(path: Path) -> openvino.Model:
    try:
        return _CORE.read_model(path)
    except RuntimeError as error:
        cause = str(error).strip().splitlines()[-1]
        raise InputError(f"{path}: OpenVINO cannot load it: {cause}") from None
