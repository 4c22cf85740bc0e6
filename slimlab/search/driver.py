"""Runs `compress`: the walk, the controls, the choice of the answer, and its results."""

import math
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from slimlab.core.files import relative_path
from slimlab.engine.publishing.publish import publish
from slimlab.engine.runner import Runner
from slimlab.engine.step import facts_of
from slimlab.recipe.file import MAX_NAME_LENGTH
from slimlab.recipe.plan import Plan, VariantPlan
from slimlab.recipe.replay import as_recipe
from slimlab.results.budget import Budget, Point
from slimlab.results.file import BASELINE, COMPRESSED, Results, SearchFacts
from slimlab.search.controls import NARROW_CONTROL, control_candidates
from slimlab.search.curve import BuiltModel, Curve
from slimlab.search.evaluator import StageEvaluator
from slimlab.search.options import SearchOptions
from slimlab.search.verdict import best_point, misses
from slimlab.search.walk import Walk
from slimlab.stages.facts import FirstModelFacts

MIN_FINETUNE_IMAGES = 12_000


def run_search(
    runner: Runner,
    plan: Plan,
    changes: Mapping[str, Any],
    budget: Budget,
    options: SearchOptions,
    force: bool = False,
) -> Results:
    """Searches from the dense model that `plan` starts with, and publishes all that was measured.

    `changes` are the user's `--set`. With `force`, a user's file that is in the way is replaced.
    """
    evaluator = StageEvaluator(runner, plan, changes, budget)
    epochs = options.epochs or _default_epochs(runner, evaluator.curve.dense_fp32)
    Walk(budget, options, epochs, evaluator).run(evaluator.dense)
    if options.controls:
        _measure_controls(evaluator, budget)
    return _publish_answer(runner, plan, evaluator.curve, budget, force)


def _default_epochs(runner: Runner, dense: BuiltModel) -> int:
    """A fine-tuning shows as many images as the dense model's first training did."""
    trained_images = facts_of(dense.steps, FirstModelFacts)[0].trained_images
    setting = dense.plan.setting
    images_per_epoch = len(runner.data.get("train", setting.image_size, setting.tiling))
    return math.ceil(max(MIN_FINETUNE_IMAGES, trained_images) / images_per_epoch)


def _measure_controls(evaluator: StageEvaluator, budget: Budget) -> None:
    models = evaluator.curve.int8_models
    leader = _best_model(budget, models, evaluator.curve.points(models))
    builder = evaluator.builder(NARROW_CONTROL)
    controls = control_candidates(evaluator.dense, leader.steps, evaluator.prices(), builder)
    for name, candidate in controls.items():
        evaluator.measure(candidate, name)


def _best_model(budget: Budget, models: list[BuiltModel], points: list[Point]) -> BuiltModel:
    return models[points.index(best_point(budget, points))]


def _publish_answer(runner: Runner, plan: Plan, curve: Curve, budget: Budget, force: bool) -> Results:
    """The choice, the verdict and the rows all come from one timing, which the cache gives each of them."""
    models = [curve.dense_fp32, *curve.int8_models]
    int8_points = curve.points(models, final=True)[1:]
    winner = _best_model(budget, curve.int8_models, int8_points)
    answer = winner.renamed(COMPRESSED)
    if winner.plan.name == BASELINE:  # which keeps its own row
        models.append(answer)
    else:
        models = [answer if model is winner else model for model in models]

    points = curve.points(models, final=True)
    missed = misses(budget, points[models.index(answer)])
    search = SearchFacts(budget=budget, met=not missed, misses=missed, curve=points)

    one_per_variant = {model.plan.name: model for model in models}.values()  # the baseline has two files
    whole_plan = replace(plan, variants=[model.plan for model in one_per_variant])
    steps = [step for model in one_per_variant for step in model.steps]
    files = [model.file for model in models]
    recipe = _recipe_text(plan, [curve.dense_fp32.plan, answer.plan], runner.workdir / "reports" / plan.name)
    return publish(runner, whole_plan, steps, files, search, recipe=recipe, force=force)


def _recipe_text(plan: Plan, variants: list[VariantPlan], folder: Path) -> str:
    """A recipe that builds `variants` again, and whose paths hold when it lies in `folder`."""
    name = f"{plan.name}-again"[-MAX_NAME_LENGTH:]
    again = replace(plan, name=name, variants=variants)
    recipe = as_recipe(again, lambda path: relative_path(Path(path), folder))
    return yaml.safe_dump(recipe, sort_keys=False, default_flow_style=None, allow_unicode=True, width=110)
