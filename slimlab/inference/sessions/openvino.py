"""Running an OpenVINO or ONNX file in OpenVINO, on the CPU."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import openvino

from slimlab.core.errors import InputError
from slimlab.inference.metadata import OUTPUT_NAMES, Metadata

CORE = openvino.Core()


class OpenVinoSession:
    """A file, compiled for the least latency of one image."""

    def __init__(self, path: Path, threads: int | None) -> None:
        model = read_openvino(path)
        self.metadata = Metadata.from_entries(_metadata_entries(model), path)
        config = {
            "PERFORMANCE_HINT": "LATENCY",
            "INFERENCE_NUM_THREADS": threads or 0,
            "ENABLE_CPU_PINNING": False,
            "INFERENCE_PRECISION_HINT": "f32",  # or an FP32 file silently runs in bfloat16 on some CPUs
        }
        self._request = CORE.compile_model(model, "CPU", config).create_infer_request()

    def __call__(self, images: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return boxes_and_scores(self._request.infer(images, share_inputs=True))


def read_openvino(path: Path) -> openvino.Model:
    """The graph of an OpenVINO or ONNX file, not yet compiled."""
    try:
        return CORE.read_model(path)
    except RuntimeError as error:
        cause = str(error).strip().splitlines()[-1]
        raise InputError(f"{path}: OpenVINO cannot load it: {cause}") from None


def boxes_and_scores(outputs: Mapping[str, np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """From what a compiled model returns."""
    boxes_name, scores_name = OUTPUT_NAMES
    return outputs[boxes_name], outputs[scores_name]


def _metadata_entries(model: openvino.Model) -> dict[str, str]:
    """OpenVINO files an ONNX model's metadata under "framework", and keeps it there in its own format."""
    if not model.has_rt_info(["framework"]):
        return {}
    entries = model.get_rt_info(["framework"]).astype(dict)
    return {key: value.astype(str) for key, value in entries.items()}
