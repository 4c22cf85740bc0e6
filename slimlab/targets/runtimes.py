"""The runtimes that an exported file can be measured in. None of them imports torch."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module, metadata
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

import numpy as np

from slimlab.core.errors import InputError, suggest
from slimlab.inference.metadata import Metadata

if TYPE_CHECKING:
    from slimlab.metrics.cost import Cost


class _Known(NamedTuple):
    suffixes: tuple[str, ...]  # of the files that it reads
    packages: tuple[str, ...]  # any of which provides it
    has_int8: bool = True
    converters: tuple[str, ...] = ()  # the packages that make its files


# Each has a module `in_<name>`. ONNX Runtime's name can go on with a provider, as in `onnxruntime:cuda`.
_ONNXRUNTIMES = tuple(f"onnxruntime{build}" for build in ("-gpu", "-directml", "-openvino", "-qnn", ""))
RUNTIMES = {
    "onnxruntime": _Known((".onnx",), _ONNXRUNTIMES),
    "openvino": _Known((".onnx", ".xml"), ("openvino",)),
    "ncnn": _Known((".param",), ("ncnn",), has_int8=False, converters=("pnnx",)),
}
SUFFIXES = tuple(dict.fromkeys(suffix for known in RUNTIMES.values() for suffix in known.suffixes))


class Session(Protocol):
    metadata: Metadata

    def __call__(self, images: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Letterboxed uint8 (1, H, W, 3) to boxes and scores."""


@dataclass(frozen=True)
class Calibration:
    images: Sequence[Callable[[], np.ndarray]]  # each gives a letterboxed uint8 image
    reduce_range: bool
    max_drop: float | None = None  # of `score`, past which layers go back to float
    score: Callable[[Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]], float] | None = None


class Runtime(Protocol):
    """What a runtime's module offers."""

    def load(self, path: Path, threads: int | None) -> Session:
        """With `threads` None, the runtime uses all cores."""

    def from_onnx(self, source: Path, folder: Path, dtype: str) -> Path:
        """The fp32 or fp16 file to run, from an FP32 ONNX file."""

    def quantize_int8(self, source: Path, folder: Path, calibration: Calibration) -> Path:
        """Writes an INT8 version of an FP32 ONNX file."""

    def cost(self, path: Path) -> "Cost":
        """Of a file in the runtime's own format."""


def known(name: str) -> _Known:
    base, colon, provider = name.partition(":")
    if base not in RUNTIMES or (colon and not (base == "onnxruntime" and re.fullmatch(r"\w+", provider))):
        raise InputError(f"unknown runtime '{name}'; {suggest(name, [*RUNTIMES, 'onnxruntime:cuda'])}")
    return RUNTIMES[base]


def runtime_version(name: str) -> str:
    """Raises if it is not installed."""
    for package in known(name).packages:
        with suppress(metadata.PackageNotFoundError):
            return metadata.version(package)
    needed = " ".join([package, *known(name).converters])
    raise InputError(f"runtime '{name}' is not installed; pip install {needed}")


def runtime(name: str) -> Runtime:
    runtime_version(name)
    base, _, provider = name.partition(":")
    module = import_module(f"slimlab.targets.in_{base}")
    return cast(Runtime, module.OnProvider(provider) if provider else module)


def check_available(name: str) -> None:
    """Loads the runtime only if it must be asked for a provider."""
    if ":" in name:
        runtime(name)
    else:
        runtime_version(name)


def check_convertible(name: str) -> None:
    """Raises unless files can be both made for the runtime and run in it."""
    check_available(name)
    for package in known(name).converters:
        if not find_spec(package):
            raise InputError(f"runtime '{name}' needs {package} to make its files; pip install {package}")


def with_int8(names: Sequence[str]) -> list[str]:
    return [name for name in names if known(name).has_int8]


def is_exported(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def runtime_for(path: Path, name: str | None = None) -> str:
    """`name` if that runtime reads the file, and by default the one whose format it is."""
    if not (readers := [own for own, one in RUNTIMES.items() if path.suffix.lower() in one.suffixes]):
        raise InputError(f"{path}: not an exported file, whose name ends in {' or '.join(SUFFIXES)}")
    if name and path.suffix.lower() not in known(name).suffixes:
        raise InputError(f"{path}: runtime '{name}' cannot run this file; use {' or '.join(readers)}")
    return name or readers[0]


def file_cost(path: Path) -> "Cost":
    return runtime(runtime_for(path)).cost(path)
