"""Runs `compress`: each model that the walk asks for becomes a variant of one growing recipe."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml

from slimlab.core.files import relative_path
from slimlab.engine.measure import ExportedFile, Score, change_intervals, exported_files, score, time_together
from slimlab.engine.publishing.publish import publish
from slimlab.engine.runner import Runner
from slimlab.engine.step import Step, facts_of
from slimlab.metrics.prices import Prices
from slimlab.recipe.plan import Plan, VariantPlan, plan_from
from slimlab.recipe.replay import as_recipe
from slimlab.results.budget import Budget, Point
from slimlab.results.file import BASELINE, COMPRESSED, Results, SearchFacts
from slimlab.search.controls import control_variants, last_checkpoint
from slimlab.search.walk import SearchOptions, Steps, Walk
from slimlab.stages.facts import FirstModelFacts
from slimlab.stages.quantize import AccuracyNotHeld
from slimlab.stages.shrink import Shrink
from slimlab.stages.tune import TuneFacts
from slimlab.targets.base import Recovery
from slimlab.targets.table import target_named

MIN_FINETUNE_IMAGES = 12_000
FINISH: Steps = ({"tune": {}}, {"fuse": {}}, {"export": {}}, {"quantize": {}})


@dataclass(frozen=True)
class Candidate:
    plan: VariantPlan
    steps: list[Step]
    subject: ExportedFile
    scored: Score

    def named(self, name: str) -> "Candidate":
        steps = [replace(step, variant=name) for step in self.steps]
        return Candidate(
            replace(self.plan, name=name), steps, replace(self.subject, variant=name), self.scored
        )


class Compression:
    def __init__(
        self, runner: Runner, content: dict[str, Any], changes: Mapping[str, Any], budget: Budget
    ) -> None:
        """`content` is a recipe up to its dense model."""
        self.runner = runner
        self.content = content
        self.changes = changes
        self.budget = budget
        self.curve: list[Candidate] = []  # the dense FP32 file, then INT8 files, of which the dense is first
        self._least_dense_ms = math.inf

    def plan(self, name: str, variant: dict[str, Any]) -> Plan:
        return plan_from(self.content | {"variants": {name: variant}, "finish": []}, self.changes, "compress")

    def run(self, options: SearchOptions, force: bool = False) -> Results:
        runner = self.runner
        self.base = self.plan(BASELINE, {"then": list(FINISH)})
        steps = runner.execute(self.base)
        self.curve = [self._scored(self.base.variants[0], steps, exported_files(steps)[0])]
        setting = self.base.variants[0].setting
        images = max(MIN_FINETUNE_IMAGES, facts_of(steps, FirstModelFacts)[0].trained_images)
        epochs = options.epochs or math.ceil(
            images / len(runner.data.get("train", setting.image_size, setting.tiling))
        )
        Walk(self.budget, options, epochs, self._measure, self._rescue, self._floor).run()

        if options.controls:
            leader = self._best(self._points(self.curve[1:]))
            for name, variant in control_variants(leader.steps, setting, self._prices()).items():
                self._add(name, variant | {"then": [*variant["then"], *FINISH]}, True)
        return self._publish(force)

    def _measure(self, steps: Steps, on_curve: bool, finish: Steps = FINISH) -> Point:
        name = f"step{len(self.curve) - 1}" if steps or finish is not FINISH else BASELINE
        return self._add(
            name, {"then": [*self._priced(steps), *(finish if on_curve else FINISH[1:])]}, on_curve
        )

    def _floor(self, steps: Steps) -> float:
        from slimlab.compression.cost_model import least_share

        done = self.runner.execute(self.plan(BASELINE, {"then": [*self._priced(steps), *FINISH]}))
        shrink = self.plan(BASELINE, {"then": [{"shrink": {"macs": 1}}, *FINISH]}).variants[0].stages[1]
        assert isinstance(shrink, Shrink)
        return least_share(last_checkpoint(done), self._prices(), shrink.align, shrink.branches)

    def _priced(self, steps: Steps) -> list[dict[str, Any]]:
        return [
            {"shrink": step["shrink"] | {"prices": self._prices().model_dump(exclude_defaults=True)}}
            if "latency" in step.get("shrink", ())
            else step
            for step in steps
        ]

    def _rescue(self, steps: Steps) -> Point:
        """Makes the curve's last model again, with less lost to quantization."""
        setting = self.base.variants[0].setting
        if target_named(setting.target).converter(setting.runtimes[0]).recovery is Recovery.QAT:
            return self._measure(steps, True, (FINISH[0], {"qat": {}}, *FINISH[2:]))
        plain = self._steady_point(self.curve[-1])
        spare = self.budget.ap_margin(plain) + plain.float_ap50 - plain.val_ap50
        spare_points = math.floor(10_000 * spare) / 100
        try:
            return self._measure(steps, True, (*FINISH[:-1], {"quantize": {"max_ap_drop": spare_points}}))
        except AccuracyNotHeld:
            self.runner.progress.end(f"NNCF could not keep the loss within {spare_points:g} AP50")
            return plain

    def _add(self, name: str, variant: dict[str, Any], on_curve: bool) -> Point:
        plan = self.plan(name, variant)
        steps = self.runner.execute(plan)
        candidate = self._scored(plan.variants[0], steps, exported_files(steps)[-1])
        point = self._steady_point(candidate)
        if on_curve:
            self.curve.append(candidate)
            verdict = "; ".join(self.budget.misses(point)) or "within the budget"
            figures = f"{point.latency_ms:.2f} ms, {point.size_bytes:,} bytes"
            figures += f", val AP50 {100 * point.ap50_change:+.2f}"
            self.runner.progress.note(f"{name} as INT8: {figures}: {verdict}")
        return point

    def _steady_point(self, candidate: Candidate) -> Point:
        """Its latency as at the machine's quietest so far, so that a busy moment costs no channels."""
        *_, point = points = self._points([*self.curve[1:2], candidate])  # in turns with the dense INT8 file
        self._least_dense_ms = min(self._least_dense_ms, points[0].latency_ms)
        steady_ms = point.latency_ms * (self._least_dense_ms / points[0].latency_ms)
        return point.model_copy(update={"latency_ms": steady_ms})

    def _scored(self, plan: VariantPlan, steps: list[Step], subject: ExportedFile) -> Candidate:
        return Candidate(plan, steps, subject, score(self.runner, subject, "val"))

    def _points(self, candidates: list[Candidate], final: bool = False) -> list[Point]:
        """Only the `final` times can be taken again. The others decide what is trained."""
        subjects = [one.subject for one in candidates]
        times = time_together(self.runner, subjects, self.base.latency, replaceable=final)
        reference = self.curve[0].scored
        points = []
        for one, latency in zip(candidates, times, strict=True):
            figures = one.scored.figures
            tuned = [facts.val_ap50 for facts in facts_of(one.steps, TuneFacts)]
            points.append(
                Point(
                    image_size=figures.image_size,
                    macs=figures.macs,
                    size_bytes=figures.size_bytes,
                    latency_ms=latency.latency_ms,
                    ap50_change_interval=change_intervals(one.scored, reference)["ap50_change_interval"],
                    variant=one.plan.name,
                    dtype=one.subject.artifact.dtype,
                    val_ap50=figures.ap50 or 0.0,
                    val_ap=figures.ap or 0.0,
                    float_ap50=(tuned[-1] if tuned else figures.ap50) or 0.0,
                    ap50_change=(figures.ap50 or 0.0) - (reference.figures.ap50 or 0.0),
                )
            )
        return points

    def _best(self, int8_points: list[Point]) -> Candidate:
        """The answer is always an INT8 file. The dense FP32 file is only what they are held against."""
        return self.curve[1 + int8_points.index(self.budget.best(int8_points))]

    def _prices(self) -> Prices:
        """They are written into the recipe, which then prunes alike on any machine."""
        return self.runner.prices(self.base, self.base.variants[0].setting)

    def _publish(self, force: bool) -> Results:
        """The choice, the verdict and the rows all come from one timing."""
        answer = self._best(self._points(self.curve, final=True)[1:])
        final = answer.named(COMPRESSED)
        if answer.plan.name == BASELINE:
            curve = [*self.curve, final]
        else:
            curve = [final if one is answer else one for one in self.curve]
        points = self._points(curve, final=True)
        misses = self.budget.misses(points[curve.index(final)])
        search = SearchFacts(budget=self.budget, met=not misses, misses=misses, curve=points)

        variants = {one.plan.name: one for one in curve}.values()  # the baseline has two files
        plan = replace(self.base, variants=[one.plan for one in variants])
        steps = [step for one in variants for step in one.steps]
        folder = self.runner.workdir / "reports" / plan.name
        recipe = as_recipe(
            replace(plan, name=f"{plan.name}-again"[-80:], variants=[self.base.variants[0], final.plan]),
            lambda path: relative_path(Path(path), folder),
        )
        text = yaml.safe_dump(recipe, sort_keys=False, default_flow_style=None, allow_unicode=True, width=110)
        subjects = [one.subject for one in curve]
        return publish(self.runner, plan, steps, subjects, search, recipe=text, force=force)
