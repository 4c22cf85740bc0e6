"""The runtimes that an exported file can be measured in. None of them imports torch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Protocol, cast

import numpy as np

from slimlab.core.errors import InputError
from slimlab.deploy.metadata import Metadata

if TYPE_CHECKING:
    from slimlab.core.cost import Cost

RuntimeName = Literal["onnxruntime", "openvino"]  # each is also the name of its package
_MODULES = {"onnxruntime": "slimlab.deploy.in_onnxruntime", "openvino": "slimlab.deploy.in_openvino"}
_READERS = {".onnx": ("onnxruntime", "openvino"), ".xml": ("openvino",)}


class Session(Protocol):
    metadata: Metadata

    def __call__(self, images: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Letterboxed uint8 (1, S, S, 3) to boxes and scores."""


@dataclass(frozen=True)
class Calibration:
    images: Sequence[np.ndarray]  # letterboxed uint8
    reduce_range: bool
    max_drop: float | None = None  # of `score`, past which layers go back to float
    score: Callable[[Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]], float] | None = None


class Runtime(Protocol):
    """What a runtime's module offers."""

    def load(self, path: Path, threads: int | None) -> Session:
        """With `threads` None, the runtime uses all cores."""

    def quantize_int8(self, source: Path, folder: Path, calibration: Calibration) -> Path:
        """Writes an INT8 version of an FP32 ONNX file."""

    def cost(self, path: Path) -> "Cost":
        """Of a file in the runtime's own format."""


def runtime(name: str) -> Runtime:
    return cast(Runtime, import_module(_MODULES[name]))


def is_exported(path: Path) -> bool:
    return path.suffix.lower() in _READERS


def runtime_for(path: Path, name: str | None = None) -> str:
    """`name` if that runtime reads the file, and by default the one whose format it is."""
    if not (readers := _READERS.get(path.suffix.lower())):
        raise InputError(f"{path}: not an exported file, whose name ends in {' or '.join(_READERS)}")
    if name and name not in readers:
        raise InputError(f"{path}: runtime '{name}' cannot run this file; use {' or '.join(readers)}")
    return name or readers[0]


def file_cost(path: Path) -> "Cost":
    return runtime(runtime_for(path)).cost(path)
