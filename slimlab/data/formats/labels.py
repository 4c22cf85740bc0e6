"""What all readers share: checking boxes, and counting what they had to repair."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from slimlab.core.errors import InputError
from slimlab.core.text import NameIndex, folded, tidy
from slimlab.data.dataset import Sample
from slimlab.data.photos import Photo
from slimlab.data.problems import Place, Problem

# A few lost boxes are a labeller's slips. More than this means that the labels do not fit the photos.
MAX_LOST_SHARE = 0.1
MAX_LOST_IN_ANY_SET = 2
MIN_AREA_IN_FRAME = 0.6  # a box that keeps less of its area when it is clipped counts as lost


class Label(NamedTuple):
    where: Place
    class_id: int
    box_xyxy: Sequence[float]
    ignored: bool = False


@dataclass
class LabelledSet:
    """A reader's result. Samples whose split the files do not state are kept under `None`."""

    lenient: bool = False
    classes: list[str] = field(default_factory=list)
    samples: dict[str | None, list[Sample]] = field(default_factory=lambda: defaultdict(list))
    problems: list[Problem] = field(default_factory=list)
    _box_count: int = 0
    _lost: dict[str, list[Place]] = field(default_factory=lambda: defaultdict(list))  # by cause

    def repaired(self, what: str, where: Place | Path | str) -> None:
        place = where if isinstance(where, Place) else Place(where)
        self.problems.append(Problem("repair", what, place))

    def left_out(self, what: str, where: Place) -> None:
        """Lists a labelled object that gets no box. `finish` counts it as lost."""
        self.repaired(what, where)
        self._box_count += 1
        self._lost[what].append(where)

    def refuse(self, place: Place, cause: str) -> None:
        """Raises, or lists the error when lenient."""
        with self.attempt(place):
            raise InputError(f"{place}: {cause}")

    @contextmanager
    def attempt(self, place: Place) -> Iterator[None]:
        """When lenient, an error in the block is listed, and reading goes on after the block."""
        try:
            yield
        except InputError as error:
            if not self.lenient:
                raise
            self.problems.append(Problem("error", str(error).removeprefix(f"{place}: "), place))

    def bounding(self, where: Place, class_id: int, points_xy: np.ndarray) -> Label:
        if len(points_xy) > 2:
            self.repaired("polygons and turned boxes replaced by their bounding boxes", where)
        return Label(where, class_id, [*points_xy.min(axis=0).tolist(), *points_xy.max(axis=0).tolist()])

    def name_classes(self, names: Iterable[str]) -> dict[str, int]:
        """Extends `classes` from each use of a name, and returns the id of each spelling.

        Spellings that differ only in letter case are one class, under the most common of them.
        """
        uses = Counter(names)
        commonest: dict[str, str] = {}
        for name, _ in uses.most_common():
            commonest.setdefault(folded(name), tidy(name))
        known = set(map(folded, self.classes))
        new_keys = [key for key in dict.fromkeys(map(folded, uses)) if key not in known]
        self.classes = self.classes + [commonest[key] for key in new_keys]

        index = NameIndex((name, class_id) for class_id, name in enumerate(self.classes))
        class_ids = {name: index.find(name)[0] for name in uses}
        for name, class_id in class_ids.items():
            if tidy(name) != self.classes[class_id]:
                self.repaired("class names merged with another spelling", name)
        return class_ids

    def add(self, split: str | None, photo: Photo, labels: list[Label]) -> None:
        """`labels` are in pixels of `photo`."""
        if photo.orientation in range(2, 9):
            self.repaired("photos turned upright by their EXIF orientation", photo.path)
        if photo.mode != "RGB":
            self.repaired("grey, palette, alpha, CMYK or 16-bit images read as 8-bit RGB", photo.path)
        kept: dict[tuple[float, ...], Label] = {}
        for label in labels:
            box = self._clipped(label, photo)
            if box is None:
                continue
            row = (label.class_id, *box)
            if row in kept:
                self.repaired("repeated boxes dropped", label.where)
                continue
            if label.ignored:
                self.repaired("difficult or crowd boxes, neither trained on nor scored", label.where)
            kept[row] = label
        table = np.array(list(kept), np.float32).reshape(-1, 5)
        ignored = np.array([label.ignored for label in kept.values()], bool)
        self.samples[split].append(Sample(photo, table[:, 1:], table[:, 0].astype(np.int64), ignored))

    def finish(self) -> None:
        """Stops if the repairs cost a large share of the boxes. Call it once, after the last reader."""
        lost_count = sum(map(len, self._lost.values()))
        if lost_count <= max(MAX_LOST_IN_ANY_SET, MAX_LOST_SHARE * self._box_count):
            return
        cause, places = max(self._lost.items(), key=lambda entry: len(entry[1]))
        self.refuse(
            places[0],
            f"{lost_count} of the set's {self._box_count} boxes would be lost ({cause}: {len(places)}, "
            "of which this is the first); check that the labels are boxes in the format's own units, "
            "and that the photos were not resized, cropped or turned after labelling",
        )

    def _clipped(self, label: Label, photo: Photo) -> tuple[float, float, float, float] | None:
        """The part of the box that is in the frame, if there is any."""
        if not all(map(math.isfinite, label.box_xyxy)):
            self.refuse(label.where, "a coordinate is not a finite number")
            return None
        x1, y1, x2, y2 = label.box_xyxy
        box = max(x1, 0), max(y1, 0), min(x2, photo.width), min(y2, photo.height)
        width = box[2] - box[0]
        height = box[3] - box[1]
        if width <= 0 or height <= 0:
            self.left_out("boxes dropped for having no area in the frame", label.where)
            return None
        self._box_count += 1
        if max(-x1, -y1, x2 - photo.width, y2 - photo.height) > 0.5:
            self.repaired("boxes clipped to the frame", label.where)
        if width * height < MIN_AREA_IN_FRAME * (x2 - x1) * (y2 - y1):
            self._lost["boxes that lie far past the frame"].append(label.where)
        elif width < 1 and height < 1:
            self._lost["boxes smaller than a pixel"].append(label.where)
        return box
