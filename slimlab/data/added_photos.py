"""Labelled photos that a stage adds to the training split, as a teacher's labels are.

They are kept in a folder that stands alone, so that it can be hashed, and read by any worker.
"""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image
from pydantic import BaseModel

from slimlab.core.files import read_json, write_json
from slimlab.data.dataset import Dataset, Picture, Sample
from slimlab.data.photos import Photo
from slimlab.data.resized import Resized, ResizedDataset, resize_all
from slimlab.inference.letterbox import InputSize, Tiling

LABELS_NAME = "labels.json"


class _Labels(BaseModel):
    """Of one photo in the folder."""

    file: str
    boxes_xyxy: list[tuple[float, float, float, float]]
    class_ids: list[int]
    ignored: list[bool]


class WithAddedPhotos(ResizedDataset):
    """A set with more training photos. Validation and test views come from the set itself, as they are."""

    def __init__(self, original: ResizedDataset, folders: Sequence[Path]) -> None:
        self._original = original
        self._added = [sample for folder in folders for sample in read_photos(folder)]
        self._added_views: dict[tuple[InputSize, Tiling | None], list[Resized]] = {}
        splits = dict(original.dataset.splits)
        splits["train"] = splits["train"] + self._added
        super().__init__(replace(original.dataset, splits=splits))

    def get(self, split: str, size: InputSize, tiling: Tiling | None = None) -> list[Resized]:
        views = self._original.get(split, size, tiling)
        if split != "train":
            return views
        if (size, tiling) not in self._added_views:
            self._added_views[size, tiling] = resize_all(self._added, size, tiling, training=True)
        return views + self._added_views[size, tiling]


def without_held_out(samples: Sequence[Sample], dataset: Dataset, group_pattern: str | None) -> list[Sample]:
    """Those of `samples` that are no copies or neighbouring frames of a validation or test photo."""
    from slimlab.data.twins.search import TwinSearch

    every = [*samples, *dataset.splits["val"], *dataset.splits["test"]]
    search = TwinSearch(every, group_pattern)
    if search.index.errors:
        raise search.index.errors[min(search.index.errors)]
    offered_rows = range(len(samples))
    held_out_rows = range(len(samples), len(every))
    twins = search.twins_in(held_out_rows, offered_rows)
    return [samples[row] for row in offered_rows if row not in twins]


def write_photos(samples: Sequence[Sample], folder: Path) -> None:
    """Fills `folder` with the photos and their labels, in place of what an interrupted stage left there."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    all_labels = []
    for number, sample in enumerate(samples):
        file = _write_picture(sample.picture, folder / f"{number:06}")
        labels = _Labels(
            file=file.name,
            boxes_xyxy=sample.boxes_xyxy.tolist(),
            class_ids=sample.class_ids.tolist(),
            ignored=sample.ignored.tolist(),
        )
        all_labels.append(labels.model_dump())
    write_json(folder / LABELS_NAME, all_labels)


def read_photos(folder: Path) -> list[Sample]:
    """What `write_photos` wrote."""
    samples = []
    for stored in read_json(folder / LABELS_NAME):
        labels = _Labels.model_validate(stored)
        sample = Sample(
            Photo.open(folder / labels.file),
            np.array(labels.boxes_xyxy, np.float32).reshape(-1, 4),
            np.array(labels.class_ids, np.int64),
            np.array(labels.ignored, bool),
        )
        samples.append(sample)
    return samples


def _write_picture(picture: Picture, stem: Path) -> Path:
    """Copies the file where that alone gives the picture, since a model may remember it by its digest."""
    if isinstance(picture, Photo) and picture == Photo.open(picture.path) and not picture.is_deep:
        return Path(shutil.copyfile(picture.path, stem.with_suffix(picture.path.suffix)))
    file = stem.with_suffix(".png")
    Image.fromarray(picture.read()).save(file)
    return file
