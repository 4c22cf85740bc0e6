"""Accuracy, cost and latency of exported files, each in its runtime. All three are cached."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel

from slimlab.core.files import value_digest
from slimlab.data.resized import ResizedDataset
from slimlab.devices.base import Times
from slimlab.devices.latency import LatencyOptions
from slimlab.devices.this_machine import THIS_MACHINE
from slimlab.engine.runner import Runner
from slimlab.engine.source_digest import source_digest
from slimlab.engine.step import Step
from slimlab.engine.store import Entry
from slimlab.inference.model_files import joint_digest, model_parts
from slimlab.inference.runtimes import load_session, runtime_version
from slimlab.metrics.bootstrap import difference_interval, resampled_aps
from slimlab.metrics.scoring import ModelFigures, score_model
from slimlab.results.file import BASELINE
from slimlab.results.row import Row
from slimlab.stages.base import Artifact
from slimlab.targets.file_cost import file_cost

VAL_FIGURES = ("ap50", "ap", "ap_small", "precision", "recall")  # a row has each again as `val_...`


@dataclass(frozen=True)
class ExportedFile:
    """An artifact of a variant, in its cache entry."""

    variant: str
    entry: Entry
    artifact: Artifact

    @property
    def path(self) -> Path:
        return self.entry.folder / self.artifact.file

    @property
    def part_names(self) -> list[str]:
        """Of the files that make up the model, as the cache entry lists them."""
        return [part.relative_to(self.entry.folder).as_posix() for part in model_parts(self.path)]

    @property
    def digest(self) -> str:
        """Equal to the `model_digest` of its files, without reading them."""
        parts = {self.entry.folder / name: self.entry.digests[name] for name in self.part_names}
        return joint_digest(self.path, parts)

    def key(self) -> list[Any]:
        """Runtimes pick their kernels by CPU, so even accuracy can depend on the machine."""
        name = self.artifact.runtime
        hardware = THIS_MACHINE.identity(name)
        return [source_digest(__name__), self.digest, name, runtime_version(name), hardware]


def exported_files(steps: Sequence[Step]) -> list[ExportedFile]:
    """The artifacts of finished steps, in their order."""
    files = []
    for step in steps:
        files += [ExportedFile(step.variant, step.finished_entry, one) for one in step.outcome.artifacts]
    return files


class Score(BaseModel):
    """How a file did on one split. This is the content of an `accuracy` entry of the cache."""

    figures: ModelFigures
    resampled: dict[str, list[float]]  # `ap50` and `ap` on each resample of the bootstrap
    boxes: list[list[tuple[int, int, int, int, int]]]  # each photo's confident x1, y1, x2, y2 and class


@dataclass(frozen=True)
class Measurement:
    """All that a run finds out about one file."""

    file: ExportedFile
    val: Score
    test: Score
    times: Times
    baseline_test: Score | None  # of the FP32 baseline in the same runtime

    def row(self, folder: str) -> Row:
        """Its row of the results. `folder` is where the file is published, relative to the results file."""
        artifact = self.file.artifact
        val_figures = {f"val_{name}": getattr(self.val.figures, name) for name in VAL_FIGURES}
        intervals = change_intervals(self.test, self.baseline_test) if self.baseline_test else {}
        figures = self.test.figures.model_dump() | self.times.model_dump() | val_figures | intervals
        return Row(
            variant=self.file.variant,
            dtype=artifact.dtype,
            runtime=artifact.runtime,
            file=f"{folder}/{artifact.file}",
            digest=self.file.digest,
            **figures,
        )


def measure_all(runner: Runner, files: Sequence[ExportedFile], options: LatencyOptions) -> list[Measurement]:
    """Scores each file on validation and test data, and times them all together."""
    progress = runner.progress
    progress.begin("measuring")
    val_scores = []
    test_scores = []
    for done, file in enumerate(files):
        progress.update(done, len(files) + 1, f"{file.variant} {file.artifact.dtype}")
        val_scores.append(score(runner, file, "val"))
        test_scores.append(score(runner, file, "test"))
    progress.update(len(files), len(files) + 1, "latency")
    all_times = time_together(runner, files, options)
    test_images = len(runner.data.dataset.split("test"))
    progress.end(f"{len(files)} files and runtimes, on {test_images} test images")

    baselines = {}
    for file, test in zip(files, test_scores, strict=True):
        if file.variant == BASELINE and file.artifact.dtype == "fp32":
            baselines[file.artifact.runtime] = test
    return [
        Measurement(file, val, test, times, baselines.get(file.artifact.runtime))
        for file, val, test, times in zip(files, val_scores, test_scores, all_times, strict=True)
    ]


def score(runner: Runner, file: ExportedFile, split: str) -> Score:
    """Runs the file over a split, unless the cache has the result."""
    key = [file.key(), runner.data.dataset.fingerprint, split]
    entry = runner.store.make("accuracy", key, lambda _: _score(file, runner.data, split).model_dump())
    return Score.model_validate(entry.content)


def change_intervals(ours: Score, theirs: Score) -> dict[str, tuple[float, float]]:
    """`ap50_change_interval` and `ap_change_interval`, as a row has them."""
    return {
        f"{name}_change_interval": difference_interval(values, theirs.resampled[name])
        for name, values in ours.resampled.items()
    }


def time_together(
    runner: Runner, files: Sequence[ExportedFile], options: LatencyOptions, replaceable: bool = True
) -> list[Times]:
    """Each file's times. They share one key, as they are only comparable when taken together.

    A file that is there twice is timed once. Times that steer a training must not be `replaceable`.
    """
    device = runner.timings.device
    keys = [value_digest([file.key(), device.identity(file.artifact.runtime)]) for file in files]
    distinct = dict(zip(keys, files, strict=True))

    def measure() -> dict[str, Any]:
        to_time = [(file.path, file.artifact.runtime) for file in distinct.values()]
        all_times = device.time_files(to_time, _typical_photo(runner), options)
        return {key: times.model_dump() for key, times in zip(distinct, all_times, strict=True)}

    joint_key = [list(distinct), runner.data.dataset.fingerprint, options.model_dump()]
    times = runner.timings.take("latency", joint_key, measure, replaceable)
    return [Times.model_validate(times[key]) for key in keys]


def _score(file: ExportedFile, data: ResizedDataset, split: str) -> Score:
    session = load_session(file.path, file.artifact.runtime)
    about = session.metadata
    views = data.get(split, about.input_size, about.tiling)
    figures, findings = score_model(session, about, views, file.path, file_cost(file.path))
    boxes = []
    for found in findings.found:
        confident = found[found.scores >= about.confidence]
        table = np.column_stack([confident.boxes_xyxy, confident.class_ids])
        boxes.append(table.round().astype(int).tolist())
    return Score(figures=figures, resampled=resampled_aps(findings), boxes=boxes)


def _typical_photo(runner: Runner) -> np.ndarray:
    """The validation photo with the median number of objects."""
    samples = sorted(runner.data.dataset.split("val"), key=lambda sample: len(sample.class_ids))
    return samples[len(samples) // 2].picture.read()
