"""The runtimes that load and run exported files. Each one's library is imported when a file is loaded."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Protocol

import numpy as np

from slimlab.core.errors import InputError, suggest
from slimlab.inference.metadata import Metadata
from slimlab.inference.model_files import EXPORT_FORMATS, NCNN, ONNX, OPENVINO, FileFormat, format_of


class Session(Protocol):
    """A loaded file. If the file ends at the raw maps, its session decodes them."""

    metadata: Metadata

    def __call__(self, images: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Letterboxed uint8 (1, H, W, 3) to `boxes_xyxy` (1, A, 4) and `scores` (1, A, classes)."""


@dataclass(frozen=True)
class Runtime:
    """A library that runs files."""

    formats: tuple[FileFormat, ...]
    packages: tuple[str, ...]  # any one of them provides it
    load: Callable[[Path, int | None, str], Session]  # takes the file, the threads, and a provider or ""
    check_provider: Callable[[str], object] | None = None  # None if it has no providers
    installed_with: tuple[str, ...] = ()  # what else to name in the advice to install it


def _load_in_onnxruntime(path: Path, threads: int | None, provider: str) -> Session:
    from slimlab.inference.sessions.onnxruntime import OnnxSession

    return OnnxSession.from_file(path, threads, provider)


def _check_onnxruntime_provider(provider: str) -> None:
    from slimlab.inference.sessions.onnxruntime import full_provider_name

    full_provider_name(provider)


def _load_in_openvino(path: Path, threads: int | None, _provider: str) -> Session:
    from slimlab.inference.sessions.openvino import OpenVinoSession

    return OpenVinoSession(path, threads)


def _load_in_ncnn(path: Path, threads: int | None, _provider: str) -> Session:
    from slimlab.inference.sessions.ncnn import NcnnSession

    return NcnnSession(path, threads)


_ONNXRUNTIME_BUILDS = (
    "onnxruntime-gpu",
    "onnxruntime-directml",
    "onnxruntime-openvino",
    "onnxruntime-qnn",
    "onnxruntime",  # the last is the one that a message advises
)
# A file runs by default in the first runtime that reads its format.
RUNTIMES = {
    "onnxruntime": Runtime((ONNX,), _ONNXRUNTIME_BUILDS, _load_in_onnxruntime, _check_onnxruntime_provider),
    "openvino": Runtime((ONNX, OPENVINO), ("openvino",), _load_in_openvino),
    "ncnn": Runtime((NCNN,), ("ncnn",), _load_in_ncnn, installed_with=("pnnx",)),
}


def without_provider(name: str) -> str:
    """'onnxruntime' for 'onnxruntime:cuda'."""
    return name.partition(":")[0]


def provider_of(name: str) -> str:
    """'cuda' for 'onnxruntime:cuda', and '' for a name without a provider."""
    return name.partition(":")[2]


def runtime_named(name: str) -> Runtime:
    """Raises for a name that is no runtime's, or that gives a provider to a runtime without any."""
    runtime = RUNTIMES.get(without_provider(name))
    if runtime and ":" not in name:
        return runtime
    if runtime and runtime.check_provider and re.fullmatch(r"\w+", provider_of(name)):
        return runtime
    raise InputError(f"unknown runtime '{name}'; {suggest(name, [*RUNTIMES, 'onnxruntime:cuda'])}")


def runtime_version(name: str) -> str:
    """The installed version, found without importing the library. Raises if there is none."""
    runtime = runtime_named(name)
    for package in runtime.packages:
        with suppress(metadata.PackageNotFoundError):
            return metadata.version(package)
    needed = " ".join([runtime.packages[-1], *runtime.installed_with])
    raise InputError(f"runtime '{name}' is not installed; pip install {needed}")


def check_available(name: str) -> None:
    """Raises unless the runtime is installed. It is imported only if it must be asked for a provider."""
    runtime_version(name)
    runtime = runtime_named(name)
    provider = provider_of(name)
    if provider and runtime.check_provider:
        runtime.check_provider(provider)


def runtime_for(path: Path, name: str | None = None) -> str:
    """`name` if that runtime reads the file, and by default the one whose format it is."""
    file_format = format_of(path)
    readers = [reader for reader, runtime in RUNTIMES.items() if file_format in runtime.formats]
    if not readers:
        raise InputError(f"{path}: not an exported file, whose name ends in {' or '.join(EXPORT_FORMATS)}")
    if name and file_format not in runtime_named(name).formats:
        raise InputError(f"{path}: runtime '{name}' cannot run this file; use {' or '.join(readers)}")
    return name or readers[0]


def load_session(path: Path, runtime: str | None = None, threads: int | None = None) -> Session:
    """Loads an exported file, by default in the runtime of its format and on all cores."""
    name = runtime_for(path, runtime)
    runtime_version(name)
    return runtime_named(name).load(path, threads, provider_of(name))
