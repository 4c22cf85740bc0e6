"""From a recipe to each variant's list of stages, with everything checked that needs no data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from slimlab.checkpoint.header import cards_of
from slimlab.core.errors import InputError, suggest
from slimlab.data.dataset import Dataset
from slimlab.data.sources import BUILTIN_PREFIX, open_dataset
from slimlab.data.splits.record import Recall
from slimlab.devices.latency import LatencyOptions
from slimlab.inference.split_rule import SplitRule
from slimlab.models.spec import ModelCard
from slimlab.recipe.file import Recipe, find_recipe, read_recipe
from slimlab.recipe.source import RecipeSource, Start
from slimlab.recipe.stage_lists import StageBuilder, check_able, check_order, check_used
from slimlab.recipe.variants import ExpandedVariant, expand, flattened
from slimlab.results.gate_options import GateOptions
from slimlab.results.training_set import common_training_set
from slimlab.stages.base import Setting, Stage
from slimlab.stages.fitting import TrainingStage
from slimlab.stages.load import Load
from slimlab.stages.train import Train


@dataclass(frozen=True)
class VariantPlan:
    """One model of a run: its stages in order, and what they have in common."""

    name: str
    setting: Setting
    stages: list[Stage]

    @property
    def start(self) -> Start:
        """Its setting and its first stage."""
        first = self.stages[0]
        assert isinstance(first, Load | Train)
        return Start(self.setting, first)

    def takes_length_from(self) -> list[str]:
        """The variants that its stages name in `as_long_as`."""
        trainings = [stage for stage in self.stages if isinstance(stage, TrainingStage)]
        return [stage.as_long_as for stage in trainings if stage.as_long_as]


@dataclass(frozen=True)
class Plan:
    """All that a run does. Its paths no longer depend on where the recipe lies."""

    name: str
    data: str
    split: SplitRule
    latency: LatencyOptions
    variants: list[VariantPlan]
    gate: GateOptions | None
    starts: dict[Path, ModelCard]  # of the checkpoints that any variant takes weights from
    smoke: bool = False

    def open_dataset(self, recall: Recall | None = None) -> Dataset:
        """The data, split so that no model of `starts` is scored on photos that it trained on."""
        models = list(self.starts.values())
        trained_on = common_training_set(self.starts)
        return open_dataset(self.data, self.split, models=models, recall=recall, trained_on=trained_on)


def make_plan(recipe: str | Path, changes: Mapping[str, Any], data: str | Path | None = None) -> Plan:
    """The plan of a recipe file or a shipped recipe, with `data` in place of its own if that is given.

    `changes` are dotted keys. Those that start with a stage's name reach every use of that stage.
    """
    path = find_recipe(recipe)
    changes = flattened(changes)
    plan = plan_from(read_recipe(path), changes, str(recipe), path.parent)
    check_changes_used(changes, plan)
    if data is None:
        return plan
    return replace(plan, data=str(data))


def plan_from(content: dict[str, Any], changes: Mapping[str, Any], where: str, folder: Path = Path()) -> Plan:
    """The plan of a recipe's `content`. Messages about its faults start with `where`.

    Paths in `content` are relative to `folder`, and those in `changes` to the current one.
    """
    source = RecipeSource(content, changes, folder)
    recipe = source.parse(where)

    variants: list[VariantPlan] = []
    for variant in expand(recipe, where):
        variants.append(_plan_variant(source, recipe, variant, variants, f"{where}: variant {variant.name}"))

    data = recipe.data
    if not data.startswith(BUILTIN_PREFIX):
        data = source.locate("data", data)
    return Plan(
        name=recipe.name,
        data=data,
        split=variants[0].setting.split,
        latency=recipe.latency,
        variants=variants,
        gate=_checked_gate(source, recipe.gate, variants, f"{where}: gate"),
        starts=_start_cards(variants),
    )


def check_changes_used(changes: Mapping[str, Any], plan: Plan) -> None:
    """Refuses a `--set` for a stage that no variant has."""
    stages = [stage for variant in plan.variants for stage in variant.stages]
    check_used(changes, stages, "--set")


def only_variants(plan: Plan, names: Sequence[str]) -> Plan:
    """The plan with the named variants and those that they take their length from. No names keep all."""
    if not names:
        return plan
    known = [variant.name for variant in plan.variants]
    for name in sorted(names):
        if name not in known:
            raise InputError(f"unknown variant '{name}'; {suggest(name, known)}")

    wanted = set(names)
    for variant in reversed(plan.variants):  # `as_long_as` only points backwards
        if variant.name in wanted:
            wanted.update(variant.takes_length_from())
    return replace(plan, variants=[variant for variant in plan.variants if variant.name in wanted])


def _plan_variant(
    source: RecipeSource, recipe: Recipe, variant: ExpandedVariant, earlier: list[VariantPlan], where: str
) -> VariantPlan:
    changes = variant.changes_with(source.changes)
    builder = StageBuilder(changes, where, recipe.training)
    stages = [builder.parse(step) for step in variant.steps]
    check_order(stages, where)

    first = stages[0]
    assert isinstance(first, Load | Train)
    start = source.start(first, changes, where)
    stages[0] = start.stage
    setting = start.setting
    if earlier:  # one run has one split
        setting = replace(setting, split=earlier[0].setting.split)
    check_able(setting, stages, where)

    planned = VariantPlan(variant.name, setting, stages)
    earlier_names = [other.name for other in earlier]
    for name in planned.takes_length_from():
        if name not in earlier_names:
            raise InputError(f"{where}: as_long_as names '{name}', which is no variant before it")
    check_used(variant.changes, stages, where)
    return planned


def _checked_gate(
    source: RecipeSource, gate: GateOptions | None, variants: list[VariantPlan], where: str
) -> GateOptions | None:
    if gate is None:
        return None
    gate.refuse_idle(where)
    known = [variant.name for variant in variants]
    for name in gate.variant or ():
        if name not in known:
            raise InputError(f"{where}: unknown variant '{name}'; {suggest(name, known)}")
    if not gate.baseline:
        return gate
    return gate.model_copy(update={"baseline": source.locate("gate.baseline", gate.baseline)})


def _start_cards(variants: list[VariantPlan]) -> dict[Path, ModelCard]:
    files = []
    for variant in variants:
        files += [variant.start.stage.checkpoint, variant.setting.model.pretrained]
    return cards_of(*dict.fromkeys(files))
