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
from slimlab.results.training_set import common_training_set


class Evaluation(ModelFigures):
    """A model's figures, and what they were measured on."""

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
    """Scores a model on labelled photos, with the model's own thresholds, tiling and split rule.

    Args:
        model: A checkpoint, which runs in torch, or an exported file.
        data: Labelled photos. Their classes are matched to the model's by name.
        split: 'train', 'val' or 'test'.
        runtime: Runs an exported file, like 'openvino'. By default it is the one of the file's format.
        progress: Is told what was repaired or left out. By default nothing is printed.

    Returns:
        `ap50`, `ap`, `precision` and `recall` from 0 to 1, the figures of each class, and the model's costs.

    Raises:
        InputError: The model or the data cannot be read, or they do not go together.

    Example:
        >>> ap50 = slimlab.evaluate("int8.onnx", "photos").ap50
    """
    progress = progress or Progress()
    if split not in SPLITS:
        raise InputError(f"unknown split '{split}'; {suggest(split, SPLITS)}")
    session, runtime, cost = open_model(Path(model), runtime)
    metadata = session.metadata
    trained_on = common_training_set({Path(model): metadata})
    dataset = open_dataset(data, metadata.split, models=[metadata], to_score=split, trained_on=trained_on)
    for note in dataset.notes:
        progress.note(note)

    model_class_ids = np.array(dataset.in_order_of(metadata.classes))
    samples = [
        replace(sample, class_ids=model_class_ids[sample.class_ids]) for sample in dataset.split(split)
    ]
    views = resize_all(samples, metadata.input_size, metadata.tiling)
    figures, _ = score_model(session, metadata, views, Path(model), cost())
    return Evaluation(
        model=str(model),
        runtime=runtime,
        data=dataset.name,
        split=split,
        images=len(samples),
        left_out=dataset.left_out_counts().get(split, {}),
        synthetic=dataset.synthetic,
        classes=metadata.classes,
        **dict(figures),
    )
