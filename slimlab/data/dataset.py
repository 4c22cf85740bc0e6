"""A labelled set, whatever format it came from."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

import numpy as np

from slimlab.core.errors import InputError
from slimlab.core.files import value_digest

SPLITS = ("train", "val", "test")


class Picture(Protocol):
    """A photo on disk, or a scene that is drawn when it is read."""

    @property
    def name(self) -> str: ...
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...

    def read(self) -> np.ndarray:
        """Upright RGB, uint8 (height, width, 3)."""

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

    def split(self, name: str) -> list[Sample]:
        """The samples of a split that is fit to train or score on."""
        samples = self.splits.get(name, [])
        if not any((~sample.ignored).any() for sample in samples):
            raise InputError(f"{self.name}: the {name} split has {len(samples)} images and no boxes")
        return samples

    @cached_property
    def fingerprint(self) -> str:
        """Covers class names, pixels, labels and the splits, but not where the files lie."""
        content = {
            split: [
                (s.picture.digest(), s.boxes_xyxy.tolist(), s.class_ids.tolist(), s.ignored.tolist())
                for s in samples
            ]
            for split, samples in self.splits.items()
        }
        return value_digest([self.classes, content])
