"""Accuracy, cost and latency of exported files, each in its runtime. All three are cached."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from slimlab.core.letterbox import to_network_input
from slimlab.core.model_files import model_parts
from slimlab.core.progress import Progress
from slimlab.data.resized import ResizedDataset
from slimlab.deploy.runtimes import as_network, file_cost, runtime
from slimlab.metrics.evaluate import evaluate_network
from slimlab.metrics.latency import LatencyOptions, describe_machine, time_interleaved
from slimlab.pipeline.store import Entry, Store
from slimlab.stages.base import Shippable

VERSION = 1


@dataclass(frozen=True)
class Subject:
    variant: str
    entry: Entry
    shippable: Shippable

    @property
    def path(self) -> Path:
        return self.entry.folder / self.shippable.file

    def key(self) -> list[Any]:
        """Runtimes pick their kernels by CPU, so even accuracy can depend on the machine."""
        digests = [self.entry.digests[part.name] for part in model_parts(self.path)]
        return [VERSION, digests, self.shippable.runtime, version(self.shippable.runtime), describe_machine()]


def measure(
    subjects: Sequence[Subject],
    data: ResizedDataset,
    options: LatencyOptions,
    store: Store,
    progress: Progress,
) -> list[dict[str, Any]]:
    """The figures of each subject's row."""
    progress.begin("measuring")
    figures = []
    for done, subject in enumerate(subjects):
        progress.update(done, len(subjects) + 1, f"{subject.variant} {subject.shippable.dtype}")
        key = [subject.key(), data.dataset.fingerprint]
        figures.append(store.make("accuracy", key, partial(_score, subject, data)).content)
    progress.update(len(subjects), len(subjects) + 1, "latency")
    # One key for all: times are only comparable when they were taken together.
    together = [subject.key() for subject in subjects], options.model_dump()
    latencies = store.make("latency", together, partial(_time, subjects, data, options)).content
    progress.end(f"{len(subjects)} files and runtimes, on {len(data.dataset.split('test'))} test images")
    return [row | latency for row, latency in zip(figures, latencies, strict=True)]


def _score(subject: Subject, data: ResizedDataset, _: Path) -> dict[str, Any]:
    session = runtime(subject.shippable.runtime).load(subject.path, None)
    metadata = session.metadata
    images = data.get("test", metadata.image_size)
    accuracy = evaluate_network(as_network(session), images, metadata.classes, metadata.confidence)
    return {"image_size": metadata.image_size} | file_cost(subject.path).totals() | accuracy.model_dump()


def _time(subjects: Sequence[Subject], data: ResizedDataset, options: LatencyOptions, _: Path) -> list[Any]:
    calls = []
    for subject in subjects:
        session = runtime(subject.shippable.runtime).load(subject.path, options.threads)
        image = data.get("test", session.metadata.image_size)[0].padded()
        calls.append(partial(session, to_network_input(image[None])))
    return [latency.model_dump() for latency in time_interleaved(calls, options)]
