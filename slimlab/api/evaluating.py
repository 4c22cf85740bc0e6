"""Scoring one model on one split."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from slimlab.api.opening import open_model
from slimlab.core.errors import InputError, suggest
from slimlab.core.progress import Progress
from slimlab.data.dataset import SPLITS
from slimlab.data.resized import resize_all
from slimlab.data.sources import open_dataset
from slimlab.inference.model_files import model_size_bytes
from slimlab.metrics.accuracy import Accuracy, measure_accuracy
from slimlab.metrics.diagnosis import Diagnosis, diagnose
from slimlab.metrics.evaluate import find_objects


class Evaluation(Diagnosis, Accuracy):
    model: str
    runtime: str
    data: str
    split: str
    images: int
    left_out: dict[str, int]  # photos of the split that must not score this model, by reason
    synthetic: bool
    classes: list[str]
    image_size: int
    tile_size: int | None
    nms_iou: float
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
    if split not in SPLITS:
        raise InputError(f"unknown split '{split}'; {suggest(split, SPLITS)}")
    session, runtime, cost = open_model(Path(model), runtime)
    about = session.metadata
    dataset = open_dataset(data, about.split, models=[about], to_score=split)
    for note in dataset.notes:
        (progress or Progress()).note(note)

    places = np.array(dataset.in_order_of(about.classes))
    samples = [replace(sample, class_ids=places[sample.class_ids]) for sample in dataset.split(split)]
    findings = find_objects(session, resize_all(samples, about.input_size, about.tiling), about)
    return Evaluation(
        model=str(model),
        runtime=runtime,
        data=dataset.name,
        split=split,
        images=len(samples),
        left_out=dataset.left_out_counts().get(split, {}),
        synthetic=dataset.synthetic,
        classes=about.classes,
        image_size=about.image_size,
        tile_size=about.tiling.size if about.tiling else None,
        nms_iou=about.nms_iou,
        size_bytes=model_size_bytes(Path(model)),
        **cost().totals(),
        **measure_accuracy(findings.samples, findings.found, about.classes, about.confidence).model_dump(),
        **diagnose(findings, len(about.classes), about.confidence).model_dump(),
    )
