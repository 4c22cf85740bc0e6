"""Builds and measures the candidates that the search asks for. Each is a variant of the dense model's run."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from slimlab.engine.measure import exported_files, score
from slimlab.engine.runner import Runner
from slimlab.engine.step import Step
from slimlab.metrics.prices import Prices
from slimlab.recipe.plan import Plan, VariantPlan
from slimlab.recipe.stage_lists import StageBuilder
from slimlab.results.budget import Budget, Point
from slimlab.results.file import BASELINE
from slimlab.search.candidate import Candidate
from slimlab.search.curve import BuiltModel, Curve
from slimlab.search.moves import ControlledInt8, QatInt8, TrialInt8
from slimlab.search.verdict import misses
from slimlab.stages.quantize import AccuracyNotHeld
from slimlab.stages.shrink import Shrink
from slimlab.targets.base import Recovery
from slimlab.targets.table import target_named

if TYPE_CHECKING:
    from slimlab.models.detector import Detector


class StageEvaluator:
    """The walk's `Evaluator` that runs real stages. What it measures collects in `curve`."""

    def __init__(self, runner: Runner, plan: Plan, changes: Mapping[str, Any], budget: Budget) -> None:
        """Builds the dense model, which is the start of `plan`. `changes` are the user's `--set`."""
        self._runner = runner
        self._plan = plan
        self._changes = changes
        self._budget = budget
        self.dense = Candidate(plan.variants[0].start)

        variant, steps = self._run(BASELINE, self.dense)
        fp32_file = exported_files(steps)[0]
        dense_fp32 = BuiltModel(variant, steps, fp32_file, score(runner, fp32_file, "val"))
        self.curve = Curve(runner, plan.latency, dense_fp32)

    def measure(self, candidate: Candidate, name: str | None = None) -> Point:
        """Puts the candidate's file on the curve, under `name` or as the next step, and tells the user."""
        model = self._build(name or self._next_name(candidate), candidate)
        point = self.curve.steady_point(model)
        self.curve.int8_models.append(model)

        costs = f"{point.latency_ms:.2f} ms, {point.size_bytes:,} bytes"
        accuracy = f"val AP50 {100 * point.ap50_change:+.2f}"
        verdict = "; ".join(misses(self._budget, point)) or "within the budget"
        self._runner.progress.note(f"{point.variant} as INT8: {costs}, {accuracy}: {verdict}")
        return point

    def measure_trial(self, candidate: Candidate) -> Point:
        """Builds a file only to see its size, MACs and latency. It stays off the curve."""
        model = self._build(self._next_name(candidate), candidate.finished_by(TrialInt8()))
        return self.curve.steady_point(model)

    def recover(self, candidate: Candidate, point: Point) -> Point:
        """Measures the candidate again, with less lost to quantization. Gives `point` back if that fails."""
        setting = candidate.start.setting
        converter = target_named(setting.target).converter(setting.runtimes[0])
        if converter.recovery is Recovery.QAT:
            return self.measure(candidate.finished_by(QatInt8()))

        float_margin = self._budget.ap_margin(point) + point.float_ap50 - point.val_ap50
        spare_points = math.floor(10_000 * float_margin) / 100  # rounded down to a hundredth of a point
        try:
            return self.measure(candidate.finished_by(ControlledInt8(spare_points)))
        except AccuracyNotHeld:
            self._runner.progress.end(f"NNCF could not keep the loss within {spare_points:g} AP50")
            return point

    def latency_floor(self, candidate: Candidate) -> float:
        """The share of its latency that it keeps when every layer is as narrow as it can be."""
        from slimlab.compression.cost_model import least_share

        _, cached_steps = self._run(BASELINE, candidate)
        any_cut = self.builder(BASELINE).build(Shrink, macs=1)  # for the options that the user may have set
        return least_share(last_checkpoint(cached_steps), self.prices(), any_cut.align, any_cut.branches)

    def prices(self) -> Prices:
        """The latency of the parts of an INT8 model on this machine. They are measured once."""
        return self._runner.prices(self._plan, self.dense.start.setting)

    def builder(self, name: str) -> StageBuilder:
        """Makes the stages of the variant `name`, with the user's changes."""
        return StageBuilder(self._changes, f"compress: variant {name}")

    def _next_name(self, candidate: Candidate) -> str:
        return BASELINE if candidate == self.dense else f"step{len(self.curve.int8_models)}"

    def _run(self, name: str, candidate: Candidate) -> tuple[VariantPlan, list[Step]]:
        variant = candidate.plan(name, self.builder(name), self.prices)
        steps = self._runner.execute(replace(self._plan, variants=[variant]))
        return variant, steps

    def _build(self, name: str, candidate: Candidate) -> BuiltModel:
        variant, steps = self._run(name, candidate)
        int8_file = exported_files(steps)[-1]
        return BuiltModel(variant, steps, int8_file, score(self._runner, int8_file, "val"))


def last_checkpoint(steps: list[Step]) -> "Detector":
    """The model as the steps left it before it was fused."""
    from slimlab.checkpoint.file import load_checkpoint

    last = [step for step in steps if step.stage.gives == "checkpoint"][-1]
    assert last.entry is not None
    return load_checkpoint(last.entry.folder / str(last.outcome.output))
