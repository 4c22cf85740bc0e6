"""From a recipe to each variant's list of stages, with everything checked that needs no data."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Any

from slimlab.checkpoint.header import CHECKPOINT_SUFFIX, read_header
from slimlab.core.errors import InputError, suggest
from slimlab.core.split_rule import SplitRule
from slimlab.data.sources import BUILTIN_PREFIX
from slimlab.metrics.latency import LatencyOptions
from slimlab.models.factories import named_factory, use_factory
from slimlab.models.spec import ModelCard, ModelSpec
from slimlab.models.weights import weights_file
from slimlab.pipeline.recipe import (
    SHARED_TRAINING,
    Recipe,
    Variant,
    check_name,
    find_recipe,
    read_recipe,
    with_changes,
)
from slimlab.report.gate_options import GateOptions
from slimlab.stages import STAGES
from slimlab.stages.base import Kind, Setting, Stage
from slimlab.stages.fitting import TrainingStage
from slimlab.stages.load import Load
from slimlab.stages.quantize import Quantize
from slimlab.stages.train import Train
from slimlab.training.options import LoopOptions

MAX_VARIANTS = 500
_VARIABLE_KEYS = ("model", "image_size", "tiling", "seed", "runtimes", SHARED_TRAINING, *STAGES)


@dataclass(frozen=True)
class VariantPlan:
    name: str
    setting: Setting
    stages: list[Stage]


@dataclass(frozen=True)
class Plan:
    name: str
    data: str
    split: SplitRule
    latency: LatencyOptions
    variants: list[VariantPlan]
    gate: GateOptions | None


def make_plan(recipe: str | Path, changes: Mapping[str, Any], data: str | Path | None = None) -> Plan:
    """`changes` are dotted keys. Those that start with a stage's name reach every use of that stage."""
    path, changes = find_recipe(recipe), flattened(changes)
    plan = plan_from(read_recipe(path), changes, str(recipe), path.parent)
    check_changes_used(changes, plan)
    return plan if data is None else replace(plan, data=str(data))


def only_variants(plan: Plan, names: Sequence[str]) -> Plan:
    """With those that they take their length from."""
    wanted, known = set(names), [variant.name for variant in plan.variants]
    if unknown := wanted - set(known):
        raise InputError(f"unknown variant '{min(unknown)}'; {suggest(min(unknown), known)}")
    for variant in (one for one in reversed(plan.variants) if one.name in wanted):
        wanted |= {getattr(stage, "as_long_as", None) or variant.name for stage in variant.stages}
    return replace(plan, variants=[one for one in plan.variants if one.name in wanted]) if names else plan


def plan_from(
    content: dict[str, Any], changes: Mapping[str, Any], source: str, folder: Path = Path()
) -> Plan:
    """Paths in `content` are relative to `folder`, and those in `changes` to the current one."""
    whole, _ = _parsed(with_changes(content, _recipe_changes(changes)), source)

    def located(key: str, value: str) -> str:
        return str((Path() if key in changes else folder) / Path(value).expanduser())

    variants: list[VariantPlan] = []
    for name, variant, own in _expand(whole, source):
        where = f"{source}: variant {name}"
        # What a sweep varies stays varied. Otherwise the command line has the last word.
        swept = {key: value for key, value in own.items() if key in variant.sweep}
        merged = {key: value for key, value in {**own, **changes}.items() if key not in swept} | swept
        steps = [*(variant.stages or whole.stages), *variant.then, *whole.finish]
        stages = [_stage(step, whole.training, merged, where) for step in steps]
        _check_order(stages, where)
        settled, model_file = _parsed(with_changes(content, _recipe_changes(merged)), where)
        model, first = _with_paths(settled.model, located), stages[0]
        assert isinstance(first, Load | Train)
        if file := first.checkpoint or model_file:
            file = located(f"{first.name}.checkpoint" if first.checkpoint else "model", file)
            stages[0], card = first.model_copy(update={"checkpoint": file}), _card_of(Path(file))
            inherited = card.model_dump(include={"image_size", "tiling", "split"})
            settled, _ = _parsed(with_changes(inherited | content, _recipe_changes(merged)), where)
            model = card.spec.model_copy(
                update={"factory": card.spec.factory and named_factory(card.spec.factory)}
            )
        _check_able(model, stages, where)
        runtimes = tuple(dict.fromkeys(settled.runtimes))
        split = variants[0].setting.split if variants else settled.split  # one run has one split
        setting = Setting(model, settled.image_size, settled.seed, runtimes, settled.tiling, split)
        for stage in stages:
            if (other := getattr(stage, "as_long_as", None)) and other not in [v.name for v in variants]:
                raise InputError(f"{where}: as_long_as names '{other}', which is no variant before it")
        variants.append(VariantPlan(name, setting, stages))
        _check_used(own, stages, where)

    data, gate = (
        whole.data if whole.data.startswith(BUILTIN_PREFIX) else located("data", whole.data),
        whole.gate,
    )
    if gate:
        gate.refuse_idle(f"{source}: gate")
        if gate.variant and gate.variant not in (names := [variant.name for variant in variants]):
            raise InputError(
                f"{source}: gate: unknown variant '{gate.variant}'; {suggest(gate.variant, names)}"
            )
    if gate and gate.baseline:
        gate = gate.model_copy(update={"baseline": located("gate.baseline", gate.baseline)})
    return Plan(whole.name, data, variants[0].setting.split, whole.latency, variants, gate)


def _parsed(content: dict[str, Any], where: str) -> tuple[Recipe, str | None]:
    """The recipe, and its model apart if that is a checkpoint."""
    if isinstance(model := content.get("model"), str) and model.lower().endswith(CHECKPOINT_SUFFIX):
        return Recipe.parse(content | {"model": {}}, where), model
    return Recipe.parse(content, where), None


def _with_paths(model: ModelSpec, located: Callable[[str, str], str]) -> ModelSpec:
    if isinstance(model.pretrained, str):
        weights = weights_file(Path(located("model.pretrained", model.pretrained)), model.timm_backbone)
        model = model.model_copy(update={"pretrained": str(weights)})
    if factory := model.factory:
        use_factory(located("model.factory", factory) if ".py:" in factory else factory)
        model = model.model_copy(update={"factory": named_factory(factory)})
    return model


def _card_of(checkpoint: Path) -> ModelCard:
    if not checkpoint.is_file():
        raise InputError(f"{checkpoint}: no such checkpoint file")
    return read_header(checkpoint)[0]


def _check_able(model: ModelSpec, stages: list[Stage], where: str) -> None:
    for stage in stages if model.is_comparison_only else ():
        if stage.compresses or stage.reads_origin:
            raise InputError(
                f"{where}: {model.name} is only for comparison, and cannot take {stage.name}"
                f"{' with a teacher' * stage.reads_origin}; it can train, fuse, export and quantize"
            )


def check_changes_used(changes: Mapping[str, Any], plan: Plan) -> None:
    _check_used(changes, [stage for variant in plan.variants for stage in variant.stages], "--set")


def flattened(changes: Mapping[str, Any]) -> dict[str, Any]:
    """`train: {epochs: 3}` means the same as `train.epochs: 3`, and so for `model`."""
    flat: dict[str, Any] = {}
    for key, value in changes.items():
        if key in (*STAGES, SHARED_TRAINING, "model", "search") and isinstance(value, dict):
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
            try:
                check_name(name)
            except ValueError as error:
                raise InputError(f"{where}: of the sweep's names, {error}; or use 'set'") from None
            if name.casefold() in taken:
                raise InputError(f"{where}: two variants are called '{name}'")
            taken.add(name.casefold())
            yield name, variant, flattened(variant.set | dict(zip(variant.sweep, values, strict=True)))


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
