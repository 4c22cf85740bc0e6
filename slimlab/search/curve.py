"""The files that the search has built, and their figures on validation data."""

import math
from dataclasses import dataclass, replace
from typing import Self

from slimlab.devices.latency import LatencyOptions
from slimlab.engine.measure import ExportedFile, Score, change_intervals, time_together
from slimlab.engine.runner import Runner
from slimlab.engine.step import Step, facts_of
from slimlab.recipe.plan import VariantPlan
from slimlab.results.budget import Point
from slimlab.stages.tune import TuneFacts


@dataclass(frozen=True)
class BuiltModel:
    """A variant whose stages have run, one of its files, and that file's accuracy on validation data."""

    plan: VariantPlan
    steps: list[Step]
    file: ExportedFile
    score: Score

    def renamed(self, name: str) -> Self:
        """The same model as the variant `name`."""
        return replace(
            self,
            plan=replace(self.plan, name=name),
            steps=[replace(step, variant=name) for step in self.steps],
            file=replace(self.file, variant=name),
        )


@dataclass
class SteadyClock:
    """Scales times to the machine's quietest moment so far, so that a busy one costs no channels."""

    best_reference_ms: float = math.inf

    def steady_ms(self, latency_ms: float, reference_ms: float) -> float:
        """`reference_ms` is the time of one fixed file, taken in turns with `latency_ms`."""
        self.best_reference_ms = min(self.best_reference_ms, reference_ms)
        return latency_ms * (self.best_reference_ms / reference_ms)


class Curve:
    """The models that may become the answer, and the dense FP32 file that they are held against."""

    def __init__(self, runner: Runner, latency: LatencyOptions, dense_fp32: BuiltModel) -> None:
        self.dense_fp32 = dense_fp32
        self.int8_models: list[BuiltModel] = []  # the dense one is the first
        self._runner = runner
        self._latency = latency
        self._clock = SteadyClock()

    def points(self, models: list[BuiltModel], final: bool = False) -> list[Point]:
        """Times the models in turns. Only `final` times can be taken again, as the others steer training."""
        files = [model.file for model in models]
        times = time_together(self._runner, files, self._latency, replaceable=final)
        return [self._point(model, time.latency_ms) for model, time in zip(models, times, strict=True)]

    def steady_point(self, model: BuiltModel) -> Point:
        """Its point, with a latency that does not depend on how busy the machine is just now."""
        dense_int8 = self.int8_models[0] if self.int8_models else None
        points = self.points([dense_int8, model] if dense_int8 else [model])
        point = points[-1]
        latency_ms = self._clock.steady_ms(point.latency_ms, reference_ms=points[0].latency_ms)
        return point.model_copy(update={"latency_ms": latency_ms})

    def _point(self, model: BuiltModel, latency_ms: float) -> Point:
        figures = model.score.figures
        ap50 = figures.ap50 or 0.0
        dense_ap50 = self.dense_fp32.score.figures.ap50 or 0.0
        tunings = facts_of(model.steps, TuneFacts)
        float_ap50 = tunings[-1].val_ap50 if tunings else ap50
        intervals = change_intervals(model.score, self.dense_fp32.score)
        return Point(
            variant=model.plan.name,
            dtype=model.file.artifact.dtype,
            image_size=figures.image_size,
            macs=figures.macs,
            size_bytes=figures.size_bytes,
            latency_ms=latency_ms,
            val_ap50=ap50,
            val_ap=figures.ap or 0.0,
            float_ap50=float_ap50 or 0.0,
            ap50_change=ap50 - dense_ap50,
            ap50_change_interval=intervals["ap50_change_interval"],
        )
