"""What a target says about the files that are made for it. Reading it needs no torch and no ONNX."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import Enum
from importlib.util import find_spec
from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.devices.base import Device
from slimlab.inference.runtimes import check_available, without_provider
from slimlab.metrics.prices import Prices
from slimlab.models.spec import ModelSpec
from slimlab.targets.int8 import Calibration, Int8Scheme
from slimlab.targets.options import ExportOptions


class Recovery(Enum):
    """How the accuracy that INT8 loses is won back."""

    QAT = "qat"  # the stage `qat`
    ACCURACY_CONTROL = "accuracy control"  # `quantize.max_ap_drop`


class Converter(ABC):
    """Makes a target's files for one runtime, from the FP32 ONNX file that `export` writes.

    Its methods import their libraries themselves, so that a plan can be made without them.
    """

    packages: tuple[str, ...] = ()  # what it needs besides the runtime
    has_int8 = True
    recovery = Recovery.QAT
    refused_operators: frozenset[str] = frozenset()  # by their names in ONNX

    def check_export(self, options: ExportOptions, model: ModelSpec) -> None:  # noqa: B027
        """Raises for what it is known to refuse, without exporting anything."""

    @abstractmethod
    def convert(self, source: Path, folder: Path, dtype: str) -> Path:
        """The 'fp32' or 'fp16' model to run. It is `source` itself, or a new file or folder in `folder`."""

    def quantize(self, source: Path, folder: Path, calibration: Calibration) -> Path:
        """Writes the INT8 model into `folder`. It is called only if the converter `has_int8`."""
        raise NotImplementedError


class Target(ABC):
    """The hardware that files are made for. Where they are timed is a `Device`."""

    name: str
    converters: Mapping[str, Converter]  # by the name of a runtime in `inference.runtimes`
    default_runtimes: tuple[str, ...]  # the first is the one that `compress` aims at
    decodes_in_file: bool  # false if its files end at the raw maps

    @abstractmethod
    def int8_scheme(self, reduce_range: bool) -> Int8Scheme:
        """`reduce_range` is the option of `quantize` and `qat`. It matters only where sums can overflow."""

    @abstractmethod
    def prices(self, runtime: str, device: Device, threads: int) -> Prices:
        """What the parts of an INT8 convolution cost in time, which is what `shrink` prunes against."""

    def peak_ram_bytes(self, path: Path) -> int | None:
        """The most memory that running this file takes at once. None where that is not known."""
        return None

    def converter(self, runtime: str) -> Converter:
        """Raises if the target lacks the runtime."""
        converter = self.converters.get(without_provider(runtime))
        if converter is None:
            known = " or ".join(self.converters)
            raise InputError(f"target '{self.name}' has no runtime '{runtime}'; use {known}")
        return converter

    def with_int8(self, runtimes: Sequence[str]) -> list[str]:
        """Those of `runtimes` that get an INT8 file."""
        return [runtime for runtime in runtimes if self.converter(runtime).has_int8]

    def check_installed(self, runtime: str) -> None:
        """Raises unless files can be both made for the runtime and run in it."""
        check_available(runtime)
        for package in self.converter(runtime).packages:
            if not find_spec(package):
                raise InputError(
                    f"runtime '{runtime}' needs {package} to make its files; pip install {package}"
                )

    def check_export(self, runtimes: Sequence[str], options: ExportOptions, model: ModelSpec) -> None:
        """Raises for the options and models that are known not to work, without exporting anything."""
        if options.nms and not self.decodes_in_file:
            raise InputError(f"the files of target '{self.name}' end before the boxes; export without nms")
        for runtime in runtimes:
            self.converter(runtime).check_export(options, model)
