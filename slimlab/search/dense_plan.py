"""From what a user gives `compress` to the plan of its dense model, checked before any work."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from slimlab.checkpoint.header import read_header
from slimlab.core.errors import InputError, suggest
from slimlab.data.dataset import Dataset
from slimlab.models.spec import BUILTIN_MODELS
from slimlab.recipe.plan import Plan, plan_from
from slimlab.recipe.variants import root_of
from slimlab.results.file import BASELINE
from slimlab.stages.train import Train
from slimlab.targets.host.target import Host

DEFAULT_NAME = "compress"
# Each kind of stage that a move may bring. They are planned to check their options, and never run so.
EVERY_STAGE = ({"shrink": {"macs": 0.5}}, "finetune", "tune", "qat", "fuse", "export", "quantize")
_FIXED_KEYS = ("stages", "variants", "finish", "data")
_FIXED_OPTIONS = ("shrink.latency", "shrink.macs", "shrink.bytes", "quantize.dtype", "quantize.runtimes")
_FOREIGN_SUFFIXES = (".pt", ".cfg", ".weights")


def plan_dense_model(model: str | Path, data: str | Path, changes: Mapping[str, Any]) -> Plan:
    """A plan of one variant, which trains `model` and then has every stage that the search may use."""
    for key in changes:
        if root_of(key) in _FIXED_KEYS or key in _FIXED_OPTIONS:
            raise InputError(f"--set {key}: compress decides that itself; to choose it, run a recipe")
    return _plan(_recipe_keys_for(model, changes), data, changes)


def without_needless_training(plan: Plan, dataset: Dataset, changes: Mapping[str, Any]) -> Plan:
    """Loads the plan's checkpoint as it is, unless that has yet to learn the data's classes."""
    start = plan.variants[0].start
    if not isinstance(start.stage, Train) or not start.stage.checkpoint:
        return plan
    card, _ = read_header(Path(start.stage.checkpoint))
    if card.untrained or dataset.unknown_to(card.classes):
        return plan
    return _plan({"stages": [{"load": {"checkpoint": start.stage.checkpoint}}]}, plan.data, changes)


def _plan(model_keys: dict[str, Any], data: str | Path, changes: Mapping[str, Any]) -> Plan:
    content = {
        "name": DEFAULT_NAME,
        "data": str(data),
        "runtimes": Host.default_runtimes[0],
        **model_keys,
        "variants": {BASELINE: {"then": list(EVERY_STAGE)}},
        "finish": [],
    }
    plan = plan_from(content, changes, "compress")
    if len(plan.variants[0].setting.runtimes) > 1:
        raise InputError("runtimes: compress aims at one runtime; name only that")
    return plan


def _recipe_keys_for(model: str | Path, changes: Mapping[str, Any]) -> dict[str, Any]:
    """How a recipe names this built-in model, factory or checkpoint."""
    if str(model).lower() in BUILTIN_MODELS:
        return {"model": str(model)}
    if ".py:" in str(model):
        file, _, function = str(model).rpartition(":")
        return {"model": {"factory": f"{Path(file).expanduser()}:{function}"}}

    path = Path(model).expanduser()
    if not path.is_file():
        advice = suggest(str(model), BUILTIN_MODELS)
        raise InputError(f"{model}: no such checkpoint or built-in model; {advice}")
    if path.suffix.lower() in _FOREIGN_SUFFIXES:
        raise InputError(f"{model}: make a checkpoint of it first, with `slimlab import`")
    if any(root_of(key) == "model" for key in changes):
        raise InputError(f"--set model: {model} is trained already, so its structure is fixed")
    return {"stages": [{"train": {"checkpoint": str(path)}}]}
