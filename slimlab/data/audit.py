"""What `data check` looks for beyond what a run does: repeated photos, and classes that a split lacks."""

from collections.abc import Iterator

import numpy as np

from slimlab.data.dataset import Dataset, Picture, file_of
from slimlab.data.problems import Place, Problem


def box_counts(dataset: Dataset) -> dict[str, np.ndarray]:
    """By split, the boxes of each class that are trained on or scored."""
    counts = {}
    for split, samples in dataset.splits.items():
        class_ids = [sample.class_ids[~sample.ignored] for sample in samples]
        counts[split] = np.bincount(
            np.concatenate([np.zeros(0, int), *class_ids]), minlength=len(dataset.classes)
        )
    return counts


def audit(dataset: Dataset) -> list[Problem]:
    """The further problems of a set. While it has errors, an empty split may only be their consequence."""
    has_errors = any(problem.severity == "error" for problem in dataset.problems)
    thin_splits = [] if has_errors else list(_thin_splits(dataset))
    return [*_repeats(dataset), *thin_splits]


def _repeats(dataset: Dataset) -> Iterator[Problem]:
    for split, samples in dataset.splits.items():
        first: dict[str, Picture] = {}
        for sample in samples:
            original = first.setdefault(sample.picture.digest(), sample.picture)
            if original is not sample.picture:
                message = f"this {split} image is a duplicate of {file_of(original)}, so it counts twice"
                yield Problem("warning", message, Place(file_of(sample.picture)))


def _thin_splits(dataset: Dataset) -> Iterator[Problem]:
    counts = box_counts(dataset)
    in_any_split = sum(counts.values()) > 0
    place = Place(dataset.name)
    for split, boxes in counts.items():
        if not boxes.any():
            yield Problem("error", dataset.why_empty(split), place)
            continue
        effect = "it cannot be learned" if split == "train" else "it gets no AP there"
        for class_id in np.flatnonzero((boxes == 0) & in_any_split):
            yield Problem(
                "warning", f"class '{dataset.classes[class_id]}' is not in {split}, so {effect}", place
            )
