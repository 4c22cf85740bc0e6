"""The checks of a set that need every image decoded, or all splits side by side."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from slimlab.core.split_rule import SplitRule
from slimlab.data.dataset import Dataset, Picture
from slimlab.data.duplicates import signatures, similar_pairs
from slimlab.data.groups import connected, pairs_by_name
from slimlab.data.problems import Place, Problem


def box_counts(dataset: Dataset) -> dict[str, np.ndarray]:
    """By split, the boxes of each class that are trained on or scored."""
    return {
        split: np.bincount(
            np.concatenate([np.zeros(0, int), *(s.class_ids[~s.ignored] for s in samples)]),
            minlength=len(dataset.classes),
        )
        for split, samples in dataset.splits.items()
    }


def audit(dataset: Dataset, rule: SplitRule) -> Dataset:
    """The set with these problems added, and without the images that cannot be decoded."""
    samples = [(split, sample) for split, part in dataset.splits.items() for sample in part]
    pictures = [sample.picture for _, sample in samples]
    table, errors = signatures(pictures)
    problems = [
        Problem("error", str(error).removeprefix(f"{_file(pictures[row])}: "), Place(_file(pictures[row])))
        for row, error in sorted(errors.items())
    ]
    digest = cache(lambda row: pictures[row].digest())
    alike = {row: group[0] for group in connected(len(samples), similar_pairs(table)) for row in group}
    pairs = [*alike.items(), *pairs_by_name(pictures, rule.group)]
    for first, *others in connected(len(samples), pairs):
        for row in others:
            kind = "in one group with" if alike[row] != alike[first] else "a near-duplicate of"
            kind = "a duplicate of" if alike[row] == alike[first] and digest(row) == digest(first) else kind
            ours, theirs = samples[row][0], samples[first][0]
            if ours != theirs or kind == "a duplicate of":
                effect = "which flatters the scores" if ours != theirs else "so it counts twice"
                message = f"this {ours} image is {kind} the {theirs} image {_file(pictures[first])}, {effect}"
                problems.append(Problem("warning", message, Place(_file(pictures[row]))))

    readable = {
        split: [s for row, (own, s) in enumerate(samples) if own == split and row not in errors]
        for split in dataset.splits
    }
    dataset = replace(dataset, splits=readable)
    return replace(dataset, problems=[*dataset.problems, *problems, *_thin_splits(dataset)])


def _thin_splits(dataset: Dataset) -> Iterator[Problem]:
    counts, place = box_counts(dataset), Place(dataset.name)
    for split, boxes in counts.items():
        if not boxes.any():
            yield Problem(
                "error", f"the {split} split has no boxes; a run needs three labelled photos", place
            )
            continue
        effect = "it cannot be learned" if split == "train" else "it gets no AP there"
        for class_id in np.flatnonzero((boxes == 0) & (sum(counts.values()) > 0)):
            yield Problem(
                "warning", f"class '{dataset.classes[class_id]}' is not in {split}, so {effect}", place
            )


def _file(picture: Picture) -> str:
    return str(getattr(picture, "path", picture.name))
