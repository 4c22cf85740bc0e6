"""From a recipe to each variant's list of stages, with everything checked that needs no data."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from slimlab.core.errors import InputError, suggest
from slimlab.data.sources import BUILTIN_PREFIX
from slimlab.metrics.latency import LatencyOptions
from slimlab.pipeline.recipe import (
    MAX_NAME_LENGTH,
    SHARED_TRAINING,
    Recipe,
    Variant,
    find_recipe,
    read_recipe,
    with_changes,
)
from slimlab.stages import STAGES
from slimlab.stages.base import Kind, Setting, Stage
from slimlab.stages.fitting import TrainingStage
from slimlab.stages.quantize import Quantize
from slimlab.training.options import LoopOptions

MAX_VARIANTS = 500
_VARIABLE_KEYS = ("model", "image_size", "seed", "runtimes", SHARED_TRAINING, *STAGES)


@dataclass(frozen=True)
class VariantPlan:
    name: str
    setting: Setting
    stages: list[Stage]


@dataclass(frozen=True)
class Plan:
    name: str
    data: str
    latency: LatencyOptions
    variants: list[VariantPlan]


def make_plan(recipe: str | Path, changes: Mapping[str, Any], data: str | Path | None = None) -> Plan:
    """`changes` are dotted keys. Those that start with a stage's name reach every use of that stage."""
    path = find_recipe(recipe)
    content, changes = read_recipe(path), _flattened(changes)
    whole = Recipe.parse(with_changes(content, _recipe_changes(changes)), str(recipe))

    def located(key: str, value: str) -> str:
        """Paths in a recipe are relative to it, and those given with the command to the current folder."""
        return str((Path() if key in changes else path.parent) / Path(value).expanduser())

    variants = []
    for name, variant, own in _expand(whole, str(recipe)):
        where = f"{recipe}: variant {name}"
        # What a sweep varies stays varied. Otherwise the command line has the last word.
        swept = {key: value for key, value in own.items() if key in variant.sweep}
        merged = {key: value for key, value in (own | changes).items() if key not in swept} | swept
        settled = Recipe.parse(with_changes(content, _recipe_changes(merged)), where)
        model = settled.model
        if isinstance(model.pretrained, str):
            model = model.model_copy(update={"pretrained": located("model.pretrained", model.pretrained)})
        setting = Setting(model, settled.image_size, settled.seed, tuple(dict.fromkeys(settled.runtimes)))
        steps = [*whole.stages, *variant.then, *whole.finish]
        stages = [_stage(step, whole.training, merged, where) for step in steps]
        _check_order(stages, where)
        variants.append(VariantPlan(name, setting, stages))
        _check_used(own, stages, where)
    _check_used(changes, [stage for variant in variants for stage in variant.stages], "--set")

    source = whole.data if whole.data.startswith(BUILTIN_PREFIX) else located("data", whole.data)
    return Plan(whole.name, source if data is None else str(data), whole.latency, variants)


def _flattened(changes: Mapping[str, Any]) -> dict[str, Any]:
    """`train: {epochs: 3}` means the same as `train.epochs: 3`, and so for `model`."""
    flat: dict[str, Any] = {}
    for key, value in changes.items():
        if key in (*STAGES, SHARED_TRAINING, "model") and isinstance(value, dict):
            flat |= {f"{key}.{inner}": part for inner, part in value.items()}
        elif key in (*STAGES, SHARED_TRAINING):
            raise InputError(f"cannot set '{key}' to {value!r}; name one of its options, as in {key}.OPTION")
        else:
            flat[key] = value
    return flat


def _recipe_changes(changes: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in changes.items() if _root(key) not in (*STAGES, SHARED_TRAINING)}


def _root(dotted: str) -> str:
    return dotted.partition(".")[0]


def _expand(recipe: Recipe, where: str) -> Iterator[tuple[str, Variant, dict[str, Any]]]:
    """Each variant, once for each combination in its sweep, with its name and its own changes."""
    if sum(math.prod(map(len, v.sweep.values())) for v in recipe.variants.values()) > MAX_VARIANTS:
        raise InputError(f"{where}: more than the limit of {MAX_VARIANTS} variants")
    taken = set()
    for base, variant in recipe.variants.items():
        for key in (*variant.set, *variant.sweep):
            if _root(key) not in _VARIABLE_KEYS:
                raise InputError(
                    f"{where}: variant {base} cannot change '{key}'; {suggest(key, _VARIABLE_KEYS)}"
                )
        for values in product(*variant.sweep.values()):
            suffix = "-".join(re.sub(r"[^\w.+-]+", "_", str(value)).strip("_.") for value in values)
            name = suffix if suffix.startswith(base) else "-".join(filter(None, [base, suffix]))
            if len(name) > MAX_NAME_LENGTH:
                raise InputError(f"{where}: the sweep makes the name '{name}' too long; use 'set'")
            if name.casefold() in taken:
                raise InputError(f"{where}: two variants are called '{name}'")
            taken.add(name.casefold())
            yield name, variant, _flattened(variant.set | dict(zip(variant.sweep, values, strict=True)))


def _stage(step: Any, training: dict[str, Any], changes: Mapping[str, Any], where: str) -> Stage:
    name, options = next(iter(step.items())) if isinstance(step, dict) and len(step) == 1 else (step, None)
    if not isinstance(name, str) or not isinstance(options, dict | None):
        raise InputError(
            f"{where}: write a stage as `prune` or `{{prune: {{ratio: 0.6}}}}`, not {step!r:.80}"
        )
    if name not in STAGES:
        raise InputError(f"{where}: unknown stage '{name}'; {suggest(name, STAGES)}")
    sections = [name]
    options = options or {}
    if issubclass(STAGES[name], TrainingStage):
        LoopOptions.parse(training, f"{where}: {SHARED_TRAINING}")
        sections, options = [SHARED_TRAINING, name], _merged(training, options)
    for section in sections:
        own = {key.partition(".")[2]: value for key, value in changes.items() if _root(key) == section}
        options = with_changes(options, own)
    return STAGES[name].parse(options, f"{where}: {name}")


def _merged(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    both = {key for key in over if isinstance(over[key], dict) and isinstance(under.get(key), dict)}
    return under | over | {key: _merged(under[key], over[key]) for key in both}


def _check_used(changes: Mapping[str, Any], stages: list[Stage], where: str) -> None:
    for key in changes:
        if _root(key) in STAGES and all(stage.name != _root(key) for stage in stages):
            raise InputError(f"{where}: '{key}' would change nothing, as there is no {_root(key)} stage")


def _check_order(stages: list[Stage], where: str) -> None:
    held: Kind | None = None
    for stage in stages:
        if held not in (stage.takes or (None,)):
            need = f"needs a {' or '.join(stage.takes)}" if stage.takes else "must come first"
            have = f"the stages before it give a {held}" if held else "no stage comes before it"
            raise InputError(f"{where}: {stage.name} {need}, but {have}".replace("a ONNX", "an ONNX"))
        held = stage.gives or held
    if held != "ONNX file":
        raise InputError(f"{where}: nothing would be measured; add the export stage to 'finish'")
    dtypes = [stage.dtype for stage in stages if isinstance(stage, Quantize)]
    if len(set(dtypes)) < len(dtypes):
        raise InputError(f"{where}: it quantizes to one dtype twice; use a variant for each")
