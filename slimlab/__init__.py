"""slimlab makes object detectors small and fast for cheap field hardware."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from slimlab.core.errors import InputError, SlimlabError
from slimlab.core.telemetry import switch_off_telemetry

if TYPE_CHECKING:
    from slimlab.api.evaluating import evaluate
    from slimlab.api.exporting import export
    from slimlab.api.inspecting import inspect
    from slimlab.api.reporting import compare, gate
    from slimlab.api.running import plan, run

__all__ = ["InputError", "SlimlabError", "compare", "evaluate", "export", "gate", "inspect", "plan", "run"]

# Each is loaded on first use, so that a command waits only for the libraries that it needs.
_MODULES = {
    "compare": "reporting",
    "evaluate": "evaluating",
    "export": "exporting",
    "gate": "reporting",
    "inspect": "inspecting",
    "plan": "running",
    "run": "running",
}

switch_off_telemetry()


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'slimlab' has no attribute {name!r}")
    return getattr(import_module(f"slimlab.api.{_MODULES[name]}"), name)
