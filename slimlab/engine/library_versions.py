"""The versions of the libraries that made a stage's files. They are kept with those files in the cache."""

import platform
from collections.abc import Iterable, Mapping
from importlib.metadata import version

from slimlab.inference.runtimes import runtime_version, without_provider
from slimlab.stages.base import Outcome
from slimlab.targets.table import target_named

_ALWAYS = ("slimlab", "torch")
_BY_STAGE = {"export": ("onnx", "onnxsim"), "quantize": ("onnx", "nncf")}


def stage_versions(stage_name: str, outcome: Outcome, target: str) -> dict[str, str]:
    """In this process, which has just run the stage."""
    packages = [*_ALWAYS, *_BY_STAGE.get(stage_name, ())]
    runtimes = [file.runtime for file in outcome.artifacts]
    for name in runtimes:
        packages += target_named(target).converter(name).packages
    installed = {package: version(package) for package in packages}
    return {"python": platform.python_version()} | installed | runtime_versions(runtimes)


def runtime_versions(runtimes: Iterable[str]) -> dict[str, str]:
    """By the name of each runtime's library."""
    return {without_provider(name): runtime_version(name) for name in runtimes}


def merged_versions(records: Iterable[Mapping[str, str]]) -> dict[str, str]:
    """A library that took part in several versions has them all, as in "2.8.0, 2.9.1"."""
    seen: dict[str, list[str]] = {}
    for record in records:
        for library, number in record.items():
            numbers = seen.setdefault(library, [])
            if number not in numbers:
                numbers.append(number)
    return {library: ", ".join(numbers) for library, numbers in seen.items()}
