"""From a plan back to a recipe."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from slimlab.data.sources import BUILTIN_PREFIX
from slimlab.recipe.plan import Plan
from slimlab.stages.base import Setting, Stage


def as_recipe(plan: Plan, relative: Callable[[str], str]) -> dict[str, Any]:
    """A recipe that gives this plan again, with each path passed through `relative`."""

    def written(stage: Stage) -> Any:
        options = stage.model_dump(exclude_defaults=True)
        options |= {"checkpoint": relative(options["checkpoint"])} if "checkpoint" in options else {}
        return {stage.name: options} if options else stage.name

    def settings(setting: Setting) -> dict[str, Any]:
        model = (
            {} if setting.model.layers else setting.model.model_dump(exclude_defaults=True)
        )  # its file has them
        model |= (
            {"pretrained": relative(model["pretrained"])} if isinstance(model.get("pretrained"), str) else {}
        )
        if ".py:" in model.get("factory", ""):
            file, _, function = model["factory"].rpartition(":")
            model["factory"] = f"{relative(file)}:{function}"
        size, tiling, _ = setting.input_facts()
        shared = {"image_size": size, "tiling": tiling, "seed": setting.seed}
        return {"model": model, **shared, "runtimes": list(setting.runtimes)}

    common, variants = settings(plan.variants[0].setting), {}
    for variant in plan.variants:
        own = {key: value for key, value in settings(variant.setting).items() if value != common[key]}
        variants[variant.name] = {"stages": list(map(written, variant.stages))} | (
            {"set": own} if own else {}
        )
    return {
        "name": plan.name,
        "data": plan.data if plan.data.startswith(BUILTIN_PREFIX) else relative(plan.data),
        "split": asdict(plan.split),
        **common,
        "latency": plan.latency.model_dump(),
        "variants": variants,
        "finish": [],
    }
