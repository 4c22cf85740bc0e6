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
from slimlab.metrics.scoring import ModelFigures, score_model


class Evaluation(ModelFigures):
    model: str
    runtime: str
    data: str
    split: str
    images: int
    left_out: dict[str, int]  # photos of the split that must not score this model, by reason
    synthetic: bool
    classes: list[str]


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
    views = resize_all(samples, about.input_size, about.tiling)
    figures, _ = score_model(session, about, views, Path(model), cost())
    return Evaluation(
        model=str(model),
        runtime=runtime,
        data=dataset.name,
        split=split,
        images=len(samples),
        left_out=dataset.left_out_counts().get(split, {}),
        synthetic=dataset.synthetic,
        classes=about.classes,
        **dict(figures),
    )
