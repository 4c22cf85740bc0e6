"""The runtimes that an exported file can be measured in. None of them imports torch."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Literal, Protocol, cast

import numpy as np

from slimlab.core.cost import Cost
from slimlab.core.errors import InputError
from slimlab.core.letterbox import to_network_input
from slimlab.deploy.metadata import Metadata
from slimlab.metrics.evaluate import Network

RuntimeName = Literal["onnxruntime", "openvino"]  # each is also the name of its package
_MODULES = {"onnxruntime": "slimlab.deploy.in_onnxruntime", "openvino": "slimlab.deploy.in_openvino"}
_READERS = {".onnx": ("onnxruntime", "openvino"), ".xml": ("openvino",)}


class Session(Protocol):
    metadata: Metadata

    def __call__(self, images: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """float32 (1, 3, S, S) to boxes and scores."""


class Runtime(Protocol):
    """What a runtime's module offers."""

    def load(self, path: Path, threads: int | None) -> Session:
        """With `threads` None, the runtime uses all cores."""

    def quantize_int8(
        self, source: Path, folder: Path, images: Sequence[np.ndarray], reduce_range: bool
    ) -> Path:
        """Writes an INT8 version of an FP32 ONNX file, calibrated on letterboxed uint8 `images`."""

    def cost(self, path: Path) -> Cost:
        """Of a file in the runtime's own format."""


def runtime(name: str) -> Runtime:
    return cast(Runtime, import_module(_MODULES[name]))


def is_exported(path: Path) -> bool:
    return path.suffix.lower() in _READERS


def runtime_for(path: Path, name: str | None = None) -> str:
    """`name` if that runtime reads the file, and by default the one whose format it is."""
    readers = _READERS[path.suffix.lower()]
    if name and name not in readers:
        raise InputError(f"{path}: runtime '{name}' cannot run this file; use {' or '.join(readers)}")
    return name or readers[0]


def file_cost(path: Path) -> Cost:
    return runtime(runtime_for(path)).cost(path)


def as_network(session: Session) -> Network:
    return lambda images: session(to_network_input(images))
