"""Scoring one model on one split."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from slimlab.core.errors import InputError, suggest
from slimlab.core.model_files import model_size_bytes
from slimlab.core.progress import Progress
from slimlab.core.text import folded
from slimlab.data.dataset import SPLITS, Dataset, Sample
from slimlab.data.resized import resize_all
from slimlab.data.sources import open_dataset
from slimlab.deploy import runtimes
from slimlab.deploy.metadata import Metadata
from slimlab.metrics.accuracy import Accuracy
from slimlab.metrics.evaluate import evaluate_network
from slimlab.models.spec import ModelCard


class Evaluation(Accuracy):
    model: str
    runtime: str
    data: str
    split: str
    images: int
    synthetic: bool
    image_size: int
    params: int
    macs: int
    flops: int
    size_bytes: int


def evaluate(
    model: str | Path,
    data: str | Path,
    *,
    split: str = "test",
    runtime: str | None = None,
    progress: Progress | None = None,
) -> Evaluation:
    """Scores a checkpoint in torch, or an exported file in `runtime` (by default the one of its format)."""
    path, progress = Path(model), progress or Progress()
    if not path.is_file():
        raise InputError(f"{model}: no such file; give a checkpoint or an exported file")
    if split not in SPLITS:
        raise InputError(f"unknown split '{split}'; {suggest(split, SPLITS)}")
    if runtime and not runtimes.is_exported(path):
        raise InputError(f"{model}: only an exported file can run in {runtime}")
    dataset = open_dataset(data)
    for note in dataset.notes:
        progress.note(note)

    about: ModelCard | Metadata
    if runtimes.is_exported(path):
        runtime = runtimes.runtime_for(path, runtime)
        session = runtimes.runtime(runtime).load(path, None)
        about, network, cost = session.metadata, runtimes.as_network(session), runtimes.file_cost(path)
    else:
        from slimlab.checkpoint.file import load_checkpoint
        from slimlab.metrics.torch_cost import torch_cost
        from slimlab.training.validate import as_network

        detector = load_checkpoint(path)
        about, network, cost = detector.card, as_network(detector), torch_cost(detector)

    images = resize_all(_in_model_order(dataset, split, about.classes), about.image_size)
    return Evaluation(
        model=str(model),
        runtime=runtime or "torch",
        data=dataset.name,
        split=split,
        images=len(images),
        synthetic=dataset.synthetic,
        image_size=about.image_size,
        size_bytes=model_size_bytes(path),
        **cost.totals(),
        **evaluate_network(network, images, about.classes, about.confidence).model_dump(),
    )


def _in_model_order(dataset: Dataset, split: str, classes: list[str]) -> list[Sample]:
    """Classes are matched by name, because two sets may number the same ones differently."""
    samples = dataset.split(split)
    numbers = list(map(str, range(len(classes))))
    if dataset.classes in (classes, numbers[: len(dataset.classes)]):  # the latter: YOLO labels without names
        return samples
    known = {folded(name): index for index, name in enumerate(classes)}
    model_ids = np.array([known.get(folded(name), -1) for name in dataset.classes])
    if unknown := [dataset.classes[i] for sample in samples for i in sample.class_ids if model_ids[i] < 0]:
        raise InputError(
            f"{dataset.name} has the class '{unknown[0]}', but the model knows {', '.join(classes)}"
        )
    return [replace(sample, class_ids=model_ids[sample.class_ids]) for sample in samples]
