"""Accuracy, cost and latency of exported files, each in its runtime. All three are cached."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from slimlab.core.files import value_digest
from slimlab.data.resized import ResizedDataset
from slimlab.devices.accelerators import device_of
from slimlab.devices.latency import LatencyOptions, describe_machine
from slimlab.devices.timing import time_files
from slimlab.engine.runner import Runner, Step
from slimlab.engine.source_digest import source_digest
from slimlab.engine.store import Entry
from slimlab.inference.model_files import model_parts, model_size_bytes
from slimlab.metrics.accuracy import measure_accuracy
from slimlab.metrics.bootstrap import difference_interval, resampled_aps
from slimlab.metrics.diagnosis import diagnose
from slimlab.metrics.evaluate import find_objects
from slimlab.results.file import BASELINE
from slimlab.stages.base import Shippable
from slimlab.targets.runtimes import file_cost, runtime, runtime_version

VAL_FIGURES = ("ap50", "ap", "ap_small", "precision", "recall")  # a row has each again as `val_...`


@dataclass(frozen=True)
class ExportedFile:
    variant: str
    entry: Entry
    shippable: Shippable

    @property
    def path(self) -> Path:
        return self.entry.folder / self.shippable.file

    @property
    def digest(self) -> str:
        return value_digest([self.entry.digests[part.name] for part in model_parts(self.path)])

    def key(self) -> list[Any]:
        """Runtimes pick their kernels by CPU, so even accuracy can depend on the machine."""
        name = self.shippable.runtime
        hardware = [describe_machine(), device_of(name)]
        return [source_digest(__name__), self.digest, name, runtime_version(name), hardware]


def exported_files(steps: Sequence[Step]) -> list[ExportedFile]:
    return [ExportedFile(s.variant, s.entry, file) for s in steps if s.entry for file in s.outcome.shippables]


def measure_all(
    runner: Runner, subjects: Sequence[ExportedFile], options: LatencyOptions
) -> list[tuple[dict[str, Any], list[Any]]]:
    """For each subject, the figures of its row and its boxes on each test photo."""
    progress = runner.progress
    progress.begin("measuring")
    scores = []
    for done, subject in enumerate(subjects):
        progress.update(done, len(subjects) + 1, f"{subject.variant} {subject.shippable.dtype}")
        scores.append((subject, score(runner, subject, "val"), score(runner, subject, "test")))
    progress.update(len(subjects), len(subjects) + 1, "latency")
    times = time_together(runner, subjects, options)
    test_images = len(runner.data.dataset.split("test"))
    progress.end(f"{len(subjects)} files and runtimes, on {test_images} test images")

    baselines = {
        subject.shippable.runtime: test
        for subject, _, test in scores
        if subject.variant == BASELINE and subject.shippable.dtype == "fp32"
    }
    measured = []
    for (subject, val, test), latency in zip(scores, times, strict=True):
        figures = test.content["figures"] | latency
        figures |= {f"val_{key}": val.content["figures"][key] for key in VAL_FIGURES}
        baseline = baselines.get(subject.shippable.runtime)
        if baseline:
            figures |= change_intervals(test, baseline)
        measured.append((figures, test.content["boxes"]))
    return measured


def score(runner: Runner, subject: ExportedFile, split: str) -> Entry:
    """Its content has a row's `figures`, the bootstrap's `resampled` APs, and each photo's `boxes`."""
    key = [subject.key(), runner.data.dataset.fingerprint, split]
    return runner.store.make("accuracy", key, partial(_score, subject, runner.data, split))


def change_intervals(ours: Entry, theirs: Entry) -> dict[str, tuple[float, float]]:
    return {
        f"{name}_change_interval": difference_interval(values, theirs.content["resampled"][name])
        for name, values in ours.content["resampled"].items()
    }


def time_together(
    runner: Runner, subjects: Sequence[ExportedFile], options: LatencyOptions, replaceable: bool = True
) -> list[dict[str, Any]]:
    """Each subject's times. They share one key, as they are only comparable when taken together.

    A file that is there twice is timed once. Times that steer a training must not be `replaceable`.
    """
    keys = [value_digest(subject.key()) for subject in subjects]
    distinct = dict(zip(keys, subjects, strict=True))

    def measure() -> dict[str, Any]:
        files = [(subject.path, subject.shippable.runtime) for subject in distinct.values()]
        return dict(zip(distinct, time_files(files, _typical_photo(runner), options), strict=True))

    joint_key = [list(distinct), runner.data.dataset.fingerprint, options.model_dump()]
    times = runner.timings.take("latency", joint_key, measure, replaceable)
    return [times[key] for key in keys]


def _score(subject: ExportedFile, data: ResizedDataset, split: str, _: Path) -> dict[str, Any]:
    session = runtime(subject.shippable.runtime).load(subject.path, None)
    about = session.metadata
    findings = find_objects(session, data.get(split, about.input_size, about.tiling), about)
    figures = {
        "image_size": about.image_size,
        "tile_size": about.tiling and about.tiling.size,
        "size_bytes": model_size_bytes(subject.path),
        "digest": subject.digest,
        "nms_iou": about.nms_iou,
        **file_cost(subject.path).totals(),
        **measure_accuracy(findings.samples, findings.found, about.classes, about.confidence).model_dump(),
        **diagnose(findings, len(about.classes), about.confidence).model_dump(),
    }
    sure = (found[found.scores >= about.confidence] for found in findings.found)
    boxes = [
        np.column_stack([found.boxes_xyxy, found.class_ids]).round().astype(int).tolist() for found in sure
    ]
    return {"figures": figures, "resampled": resampled_aps(findings), "boxes": boxes}


def _typical_photo(runner: Runner) -> np.ndarray:
    """The validation photo with the median number of objects."""
    samples = sorted(runner.data.dataset.split("val"), key=lambda sample: len(sample.class_ids))
    return samples[len(samples) // 2].picture.read()
