"""A labelled set, whatever format it came from."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from slimlab.core.errors import InputError
from slimlab.core.files import value_digest
from slimlab.core.parallel import map_in_chunks
from slimlab.core.text import NameIndex
from slimlab.data.problems import Place, Problem
from slimlab.inference.pixel_range import PixelRange
from slimlab.inference.seen_photos import SeenPhotos

SPLITS = ("train", "val", "test")
_REASONS = {"twins": "have a twin in an earlier split", "seen": "are photos that the model was trained on"}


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


def file_of(picture: Picture) -> str:
    return str(getattr(picture, "path", picture.name))


@dataclass(frozen=True)
class LeftOut:
    """A photo that must not score a model."""

    split: str
    sample: Sample
    twin: Picture | None = None  # None if the model was trained on the photo itself
    twin_split: str = ""

    @property
    def reason(self) -> str:
        return "twins" if self.twin else "seen"

    def problem(self) -> Problem:
        cause = "one that the model was trained on"
        if self.twin:
            kind = "duplicate" if self.twin.digest() == self.sample.picture.digest() else "near-duplicate"
            cause = f"a {kind} of the {self.twin_split} image {file_of(self.twin)}"
        message = f"this {self.split} image is {cause}, so it is left out of scoring"
        return Problem("warning", message, Place(file_of(self.sample.picture)))


@dataclass(frozen=True)
class Dataset:
    name: str
    classes: list[str]
    splits: dict[str, list[Sample]]
    synthetic: bool = False
    notes: list[str] = field(default_factory=list)  # what was repaired or decided while reading
    problems: list[Problem] = field(default_factory=list)  # the same, one by one
    left_out: list[LeftOut] = field(default_factory=list)
    pixel_range: PixelRange | None = None  # of its photos of more than 8 bits
    rebuilt_past: SeenPhotos | None = None  # what the format-1 models at hand were trained on
    splits_record: tuple[str, dict[str, Any]] | None = None  # with its key; see `data.splits.record`

    def split(self, name: str) -> list[Sample]:
        """The samples of a split that is fit to train or score on."""
        samples = self.splits.get(name, [])
        if not any((~sample.ignored).any() for sample in samples):
            raise InputError(f"{self.name}: {self.why_empty(name)}")
        return samples

    def why_empty(self, split: str) -> str:
        """The cause and the fix, for a split that has no boxes."""
        causes = [f"the {split} split has {len(self.splits.get(split, []))} images and no boxes"]
        causes += [note for note in self.notes if note.startswith(f"no {split} split is given")]
        causes += [note for note in self.left_out_notes() if note.startswith(split)]
        fix = "train, val and test each need labelled photos that are no copies or frames of the others"
        if any(photo.reason == "seen" for photo in self.left_out):
            fix = "give labelled photos that the model has not seen"
        return "; ".join([*causes, fix])

    def left_out_counts(self) -> dict[str, dict[str, int]]:
        """By split, then by reason."""
        counts: dict[str, Counter[str]] = {}
        for photo in self.left_out:
            counts.setdefault(photo.split, Counter())[photo.reason] += 1
        return {split: dict(reasons) for split, reasons in counts.items()}

    def left_out_notes(self) -> list[str]:
        return [
            f"{split} images that {_REASONS[reason]}, left out of scoring: {count}"
            for split, reasons in self.left_out_counts().items()
            for reason, count in reasons.items()
        ]

    @cached_property
    def fingerprint(self) -> str:
        """Covers class names, pixels, labels and the splits, but not where the files lie."""
        scaling = [asdict(self.pixel_range)] if self.pixel_range else []
        return value_digest([self.classes, self._contents, *scaling])

    def split_fingerprint(self, split: str) -> str:
        """Equal for sets whose figures on that split can be compared."""
        return value_digest([self.classes, sorted(self._contents[split])])

    @cached_property
    def _contents(self) -> dict[str, list[tuple[Any, ...]]]:
        return {split: map_in_chunks(_content, samples) for split, samples in self.splits.items()}

    def places_in(self, classes: list[str]) -> list[int]:
        """The place of each class among a model's, by name, or -1. Unnamed classes go by their numbers."""
        has_same_names = set(self.classes) <= set(classes)
        has_same_count = len(classes) == len(self.classes)
        goes_by_number = _are_numbers(self.classes) or (_are_numbers(classes) and has_same_count)
        if goes_by_number and not has_same_names:
            return [place if place < len(classes) else -1 for place in range(len(self.classes))]
        index = NameIndex((name, place) for place, name in enumerate(classes))
        matches = [index.find(name) for name in self.classes]
        return [places[0] if len(places) == 1 else -1 for places in matches]

    def unknown_to(self, classes: list[str]) -> list[str]:
        """The classes that have a box here, and no place among a model's."""
        places = self.places_in(classes)
        class_ids = [sample.class_ids for samples in self.splits.values() for sample in samples]
        labelled = np.unique(np.hstack(class_ids))
        return [self.classes[class_id] for class_id in labelled if places[class_id] < 0]

    def in_order_of(self, classes: list[str]) -> list[int]:
        """As `places_in`, but only a class without a box may be absent."""
        unknown = self.unknown_to(classes)
        if unknown:
            raise InputError(
                f"{self.name} has the class '{unknown[0]}', but the model knows {', '.join(classes)}"
            )
        return self.places_in(classes)


def _are_numbers(names: list[str]) -> bool:
    """Whether classes have no names of their own."""
    return names == [str(number) for number in range(len(names))]


def _content(sample: Sample) -> tuple[Any, ...]:
    labels = sample.boxes_xyxy, sample.class_ids, sample.ignored
    return sample.picture.digest(), *(column.tolist() for column in labels)
