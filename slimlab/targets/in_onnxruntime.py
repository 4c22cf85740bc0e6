"""ONNX Runtime: running a file takes no other package, so the rest is imported when used."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import onnxruntime

from slimlab.core.errors import InputError
from slimlab.core.files import read_bytes
from slimlab.inference.metadata import INPUT_NAME, OUTPUT_NAMES, Metadata
from slimlab.targets.runtimes import Calibration

if TYPE_CHECKING:
    from slimlab.metrics.cost import Cost

_FATAL_ONLY = 4  # an error is raised too, and would be told twice
_SUFFIX = "ExecutionProvider"
_CPU = f"CPU{_SUFFIX}"
onnxruntime.disable_telemetry_events()  # Windows builds ignore the environment variable


class OnnxSession:
    def __init__(self, content: bytes, path: Path, threads: int | None = None, provider: str = _CPU) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or 0
        options.log_severity_level = _FATAL_ONLY
        # Idle workers of one session would otherwise take cores from the one being timed.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        # Left alone, it gives the CPU any node that the provider lacks.
        options.add_session_config_entry("session.disable_cpu_ep_fallback", str(int(provider != _CPU)))
        try:
            self._session = onnxruntime.InferenceSession(content, options, [provider], enable_fallback=False)
        except Exception as error:  # its errors share no narrower base class
            raise InputError(f"{path}: ONNX Runtime cannot load it on {provider}: {error}") from None
        if provider not in self._session.get_providers():
            raise InputError(f"{path}: {provider} did not start; are its libraries installed?")
        self.metadata = Metadata.from_entries(self._session.get_modelmeta().custom_metadata_map, path)

    def __call__(self, images: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        boxes, scores = self._session.run(OUTPUT_NAMES, {INPUT_NAME: images})
        return boxes, scores


def load(path: Path, threads: int | None) -> OnnxSession:
    return OnnxSession(read_bytes(path, 2**31), path, threads)


def from_onnx(source: Path, folder: Path, dtype: str) -> Path:
    from slimlab.targets.onnx.half import in_dtype

    return in_dtype(source, folder, dtype)


def cost(path: Path) -> "Cost":
    from slimlab.targets.onnx.graph import onnx_cost, read_onnx

    return onnx_cost(read_onnx(path))


def quantize_int8(source: Path, folder: Path, calibration: Calibration) -> Path:
    from slimlab.targets.onnx.graph import read_onnx
    from slimlab.targets.onnx.qdq import to_qdq

    target = folder / "int8.onnx"
    quantized = to_qdq(read_onnx(source), calibration.images, calibration.reduce_range)
    target.write_bytes(quantized.SerializeToString())
    return target


class OnProvider:
    """This runtime on another of its providers, with the same files."""

    cost, from_onnx, quantize_int8 = staticmethod(cost), staticmethod(from_onnx), staticmethod(quantize_int8)

    def __init__(self, name: str) -> None:
        present = {full.removesuffix(_SUFFIX).lower(): full for full in onnxruntime.get_available_providers()}
        if name.lower() not in present:
            raise InputError(f"this ONNX Runtime has no provider '{name}', only {', '.join(present)}")
        self.provider = present[name.lower()]

    def load(self, path: Path, threads: int | None) -> OnnxSession:
        return OnnxSession(read_bytes(path, 2**31), path, threads, self.provider)
