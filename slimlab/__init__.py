"""slimlab makes object detectors small and fast for cheap field hardware."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from slimlab.core.errors import InputError, SlimlabError
from slimlab.core.telemetry import switch_off_telemetry

if TYPE_CHECKING:
    from slimlab.api.benching import bench
    from slimlab.api.caching import cache, clean_cache
    from slimlab.api.compressing import compress
    from slimlab.api.datasets import check_data, convert_data, get_data
    from slimlab.api.evaluating import evaluate
    from slimlab.api.exporting import export
    from slimlab.api.gating import gate
    from slimlab.api.importing import import_model
    from slimlab.api.inspecting import inspect
    from slimlab.api.predicting import predict
    from slimlab.api.rendering import render
    from slimlab.api.reporting import compare
    from slimlab.api.running import VariantsFailed, plan, run
    from slimlab.api.starting import init
    from slimlab.inference.predictor import Predictor
    from slimlab.models.factories import use_factory

__all__ = [
    "InputError",
    "Predictor",
    "SlimlabError",
    "VariantsFailed",
    "bench",
    "cache",
    "check_data",
    "clean_cache",
    "compare",
    "compress",
    "convert_data",
    "evaluate",
    "export",
    "gate",
    "get_data",
    "import_model",
    "init",
    "inspect",
    "plan",
    "predict",
    "render",
    "run",
    "use_factory",
]

# Each is loaded on first use, so that a command waits only for the libraries that it needs.
_MODULES = {
    "Predictor": "inference.predictor",
    "VariantsFailed": "api.running",
    "bench": "api.benching",
    "cache": "api.caching",
    "check_data": "api.datasets",
    "clean_cache": "api.caching",
    "compare": "api.reporting",
    "compress": "api.compressing",
    "convert_data": "api.datasets",
    "evaluate": "api.evaluating",
    "export": "api.exporting",
    "gate": "api.gating",
    "get_data": "api.datasets",
    "import_model": "api.importing",
    "init": "api.starting",
    "inspect": "api.inspecting",
    "plan": "api.running",
    "predict": "api.predicting",
    "render": "api.rendering",
    "run": "api.running",
    "use_factory": "models.factories",
}

switch_off_telemetry()


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'slimlab' has no attribute {name!r}")
    return getattr(import_module(f"slimlab.{_MODULES[name]}"), name)
