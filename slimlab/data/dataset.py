"""A labelled set, whatever format it came from."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from slimlab.core.errors import InputError
from slimlab.core.files import value_digest
from slimlab.core.parallel import parallel_map
from slimlab.core.text import NameIndex
from slimlab.data.problems import Problem

SPLITS = ("train", "val", "test")


class Picture(Protocol):
    """A photo on disk, or a scene that is drawn when it is read."""

    @property
    def name(self) -> str: ...
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...

    def read(self, enough_px: int | None = None) -> np.ndarray:
        """Upright RGB, uint8 (height, width, 3). With `enough_px`, its sides may be as short as that."""

    def digest(self) -> str:
        """Changes whenever the pixels do."""


@dataclass(frozen=True)
class Sample:
    picture: Picture
    boxes_xyxy: np.ndarray  # float32 (n, 4), in pixels of the upright picture
    class_ids: np.ndarray  # int64 (n,)
    # Crowds and objects marked difficult: neither trained on, nor counted as missed or as false.
    ignored: np.ndarray  # bool (n,)


@dataclass(frozen=True)
class Dataset:
    name: str
    classes: list[str]
    splits: dict[str, list[Sample]]
    synthetic: bool = False
    notes: list[str] = field(default_factory=list)  # what was repaired or decided while reading
    problems: list[Problem] = field(default_factory=list)  # the same, one by one

    def split(self, name: str) -> list[Sample]:
        """The samples of a split that is fit to train or score on."""
        samples = self.splits.get(name, [])
        if not any((~sample.ignored).any() for sample in samples):
            raise InputError(f"{self.name}: the {name} split has {len(samples)} images and no boxes")
        return samples

    @cached_property
    def fingerprint(self) -> str:
        """Covers class names, pixels, labels and the splits, but not where the files lie."""
        return value_digest([self.classes, self._contents])

    @property
    def test_fingerprint(self) -> str:
        """Equal for sets whose test figures can be compared."""
        return value_digest([self.classes, sorted(self._contents["test"])])

    @cached_property
    def _contents(self) -> dict[str, list[tuple[Any, ...]]]:
        return {split: list(parallel_map(_content, samples)) for split, samples in self.splits.items()}

    def places_in(self, classes: list[str]) -> list[int]:
        """The place of each class among a model's, by name, or -1. Unnamed classes go by their numbers."""

        def unnamed(names: list[str]) -> bool:
            return names == list(map(str, range(len(names))))

        alike = len(classes) == len(self.classes)
        if (unnamed(self.classes) or (unnamed(classes) and alike)) and not set(self.classes) <= set(classes):
            return [place if place < len(classes) else -1 for place in range(len(self.classes))]
        places = NameIndex((name, place) for place, name in enumerate(classes))
        return [same[0] if len(same := places.find(name)) == 1 else -1 for name in self.classes]

    def unknown_to(self, classes: list[str]) -> list[str]:
        """The classes that have a box here, and no place among a model's."""
        labelled = np.unique(np.hstack([s.class_ids for part in self.splits.values() for s in part]))
        return [self.classes[i] for i in labelled[np.array(self.places_in(classes))[labelled] < 0]]

    def in_order_of(self, classes: list[str]) -> list[int]:
        """As `places_in`, but only a class without a box may be absent."""
        if unknown := self.unknown_to(classes):
            raise InputError(
                f"{self.name} has the class '{unknown[0]}', but the model knows {', '.join(classes)}"
            )
        return self.places_in(classes)


def _content(sample: Sample) -> tuple[Any, ...]:
    labels = sample.boxes_xyxy, sample.class_ids, sample.ignored
    return sample.picture.digest(), *(column.tolist() for column in labels)
