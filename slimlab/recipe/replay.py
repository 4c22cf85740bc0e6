"""From a plan back to a recipe."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from slimlab.data.sources import BUILTIN_PREFIX
from slimlab.models.spec import DARKNET, ModelSpec
from slimlab.recipe.plan import Plan, VariantPlan
from slimlab.stages.base import Setting, Stage

PathRewriter = Callable[[str], str]


def as_recipe(plan: Plan, relative: PathRewriter) -> dict[str, Any]:
    """A recipe that gives this plan again, with each path passed through `relative`."""
    common = _written_setting(plan.variants[0].setting, relative)
    variants = {variant.name: _written_variant(variant, common, relative) for variant in plan.variants}
    return {
        "name": plan.name,
        "data": plan.data if plan.data.startswith(BUILTIN_PREFIX) else relative(plan.data),
        "split": asdict(plan.split),
        **common,
        "latency": plan.latency.model_dump(),
        "variants": variants,
        "finish": [],
    }


def _written_variant(variant: VariantPlan, common: dict[str, Any], relative: PathRewriter) -> dict[str, Any]:
    """It lists all its stages, and sets what differs from the `common` setting."""
    written: dict[str, Any] = {"stages": [_written_stage(stage, relative) for stage in variant.stages]}
    setting = _written_setting(variant.setting, relative)
    differences = {key: value for key, value in setting.items() if value != common[key]}
    if differences:
        written["set"] = differences
    return written


def _written_stage(stage: Stage, relative: PathRewriter) -> str | dict[str, Any]:
    options = stage.model_dump(exclude_defaults=True)
    if not options:
        return stage.name
    if "checkpoint" in options:
        options["checkpoint"] = relative(options["checkpoint"])
    return {stage.name: options}


def _written_setting(setting: Setting, relative: PathRewriter) -> dict[str, Any]:
    return {
        "model": _written_model(setting.model, relative),
        "image_size": setting.image_size,
        "tiling": asdict(setting.tiling) if setting.tiling else None,
        "seed": setting.seed,
        "runtimes": list(setting.runtimes),
    }


def _written_model(model: ModelSpec, relative: PathRewriter) -> dict[str, Any]:
    if model.name == DARKNET:  # an imported cfg, which only its checkpoint describes
        return {}
    written = model.model_dump(exclude_defaults=True)
    if isinstance(model.pretrained, str):
        written["pretrained"] = relative(model.pretrained)
    if model.factory and ".py:" in model.factory:
        file, _, function = model.factory.rpartition(":")
        written["factory"] = f"{relative(file)}:{function}"
    return written
