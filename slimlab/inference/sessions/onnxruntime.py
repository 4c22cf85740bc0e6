"""Running a file in ONNX Runtime, on the CPU or on another of its providers."""

from pathlib import Path

import numpy as np
import onnxruntime

from slimlab.core.errors import InputError
from slimlab.core.files import read_bytes
from slimlab.inference.metadata import INPUT_NAME, OUTPUT_NAMES, Metadata

_MAX_FILE_BYTES = 2**31  # protobuf's own limit
_FATAL_ONLY = 4  # an error is raised too, and would be told twice
_PROVIDER_SUFFIX = "ExecutionProvider"
_CPU = "CPUExecutionProvider"

onnxruntime.disable_telemetry_events()  # Windows builds ignore the environment variable


class OnnxSession:
    """An ONNX model in memory. `path` is only for messages."""

    def __init__(self, content: bytes, path: Path, threads: int | None = None, provider: str = _CPU) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or 0
        options.log_severity_level = _FATAL_ONLY
        # Idle workers of one session would otherwise take cores from the one being timed.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        if provider != _CPU:
            # Left alone, it gives the CPU any node that the provider lacks.
            options.add_session_config_entry("session.disable_cpu_ep_fallback", "1")
        try:
            self._session = onnxruntime.InferenceSession(content, options, [provider], enable_fallback=False)
        except Exception as error:  # its errors share no narrower base class
            raise InputError(f"{path}: ONNX Runtime cannot load it on {provider}: {error}") from None
        if provider not in self._session.get_providers():
            raise InputError(f"{path}: {provider} did not start; are its libraries installed?")
        entries = self._session.get_modelmeta().custom_metadata_map
        self.metadata = Metadata.from_entries(entries, path)

    @classmethod
    def from_file(cls, path: Path, threads: int | None, provider: str) -> "OnnxSession":
        """`provider` is a short name such as 'cuda', or '' for the CPU."""
        full_name = full_provider_name(provider) if provider else _CPU
        return cls(read_bytes(path, _MAX_FILE_BYTES), path, threads, full_name)

    def __call__(self, images: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        boxes, scores = self._session.run(OUTPUT_NAMES, {INPUT_NAME: images})
        return boxes, scores


def full_provider_name(provider: str) -> str:
    """'CUDAExecutionProvider' for 'cuda'. Raises if this build of ONNX Runtime lacks it."""
    available = onnxruntime.get_available_providers()
    by_short_name = {name.removesuffix(_PROVIDER_SUFFIX).lower(): name for name in available}
    if provider.lower() not in by_short_name:
        raise InputError(f"this ONNX Runtime has no provider '{provider}', only {', '.join(by_short_name)}")
    return by_short_name[provider.lower()]
