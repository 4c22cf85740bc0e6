"""From a recipe to each variant's list of stages, with everything checked that needs no data."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from slimlab.checkpoint.header import cards_of, read_header
from slimlab.core.errors import InputError, suggest
from slimlab.data.dataset import Dataset
from slimlab.data.sources import BUILTIN_PREFIX, open_dataset
from slimlab.devices.latency import LatencyOptions
from slimlab.inference.model_files import CHECKPOINT_SUFFIX
from slimlab.inference.split_rule import SplitRule
from slimlab.models.factories import named_factory, use_factory
from slimlab.models.spec import ModelCard, ModelSpec
from slimlab.models.weights import weights_file
from slimlab.recipe.file import (
    Recipe,
    find_recipe,
    read_recipe,
    with_changes,
)
from slimlab.recipe.stage_lists import check_able, check_order, check_used, parse_stage
from slimlab.recipe.variants import expand, flattened, recipe_changes
from slimlab.results.gate_options import GateOptions
from slimlab.stages.base import Setting, Stage
from slimlab.stages.load import Load
from slimlab.stages.train import Train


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
    starts: list[ModelCard]  # of the checkpoints that any variant takes weights from
    smoke: bool = False

    def open_dataset(self) -> Dataset:
        return open_dataset(self.data, self.split, models=self.starts)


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
    whole, _ = _parsed(with_changes(content, recipe_changes(changes)), source)

    def located(key: str, value: str) -> str:
        return str((Path() if key in changes else folder) / Path(value).expanduser())

    variants: list[VariantPlan] = []
    start_files: set[str | bool | None] = set()
    for name, variant, own in expand(whole, source):
        where = f"{source}: variant {name}"
        # What a sweep varies stays varied. Otherwise the command line has the last word.
        swept = {key: value for key, value in own.items() if key in variant.sweep}
        merged = {key: value for key, value in {**own, **changes}.items() if key not in swept} | swept
        steps = [*(variant.stages or whole.stages), *variant.then, *whole.finish]
        stages = [parse_stage(step, whole.training, merged, where) for step in steps]
        check_order(stages, where)
        settled, model_file = _parsed(with_changes(content, recipe_changes(merged)), where)
        model, first = _with_paths(settled.model, located), stages[0]
        assert isinstance(first, Load | Train)
        if file := first.checkpoint or model_file:
            file = located(f"{first.name}.checkpoint" if first.checkpoint else "model", file)
            stages[0], card = first.model_copy(update={"checkpoint": file}), _card_of(Path(file))
            inherited = card.model_dump(include={"image_size", "tiling", "split"})
            settled, _ = _parsed(with_changes(inherited | content, recipe_changes(merged)), where)
            model = card.spec.model_copy(
                update={"factory": card.spec.factory and named_factory(card.spec.factory)}
            )
        start_files |= {file, model.pretrained}
        check_able(model, stages, where)
        runtimes = tuple(dict.fromkeys(settled.runtimes))
        split = variants[0].setting.split if variants else settled.split  # one run has one split
        setting = Setting(model, settled.image_size, settled.seed, runtimes, settled.tiling, split)
        for stage in stages:
            if (other := getattr(stage, "as_long_as", None)) and other not in [v.name for v in variants]:
                raise InputError(f"{where}: as_long_as names '{other}', which is no variant before it")
        variants.append(VariantPlan(name, setting, stages))
        check_used(own, stages, where)

    data, gate = (
        whole.data if whole.data.startswith(BUILTIN_PREFIX) else located("data", whole.data),
        whole.gate,
    )
    if gate:
        gate.refuse_idle(f"{source}: gate")
        names = [variant.name for variant in variants]
        for name in gate.variant or ():
            if name not in names:
                raise InputError(f"{source}: gate: unknown variant '{name}'; {suggest(name, names)}")
    if gate and gate.baseline:
        gate = gate.model_copy(update={"baseline": located("gate.baseline", gate.baseline)})
    return Plan(
        whole.name, data, variants[0].setting.split, whole.latency, variants, gate, cards_of(*start_files)
    )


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


def check_changes_used(changes: Mapping[str, Any], plan: Plan) -> None:
    check_used(changes, [stage for variant in plan.variants for stage in variant.stages], "--set")
