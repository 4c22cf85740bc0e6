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
from slimlab.core.text import folded, tidy
from slimlab.data.dataset import Sample
from slimlab.data.photos import Photo
from slimlab.data.problems import Place, Problem


class Label(NamedTuple):
    where: Place
    class_id: int
    box_xyxy: Sequence[float]
    ignored: bool = False


@dataclass
class Reading:
    """A reader's result. Samples whose split the files do not state are kept under `None`."""

    lenient: bool = False
    classes: list[str] = field(default_factory=list)
    samples: dict[str | None, list[Sample]] = field(default_factory=lambda: defaultdict(list))
    problems: list[Problem] = field(default_factory=list)

    def repaired(self, what: str, where: Place | Path | str) -> None:
        self.problems.append(Problem("repair", what, where if isinstance(where, Place) else Place(where)))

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
        """Sets `classes` from each use of a name, and returns the id of each spelling.

        Spellings that differ only in letter case are one class, under the most common of them.
        """
        uses = Counter(names)
        spelled: dict[str, str] = {}
        for name, _ in uses.most_common():
            if spelled.setdefault(folded(name), tidy(name)) != tidy(name):
                self.repaired("class names merged with another spelling", name)
        ids = {key: index for index, key in enumerate(dict.fromkeys(map(folded, uses)))}
        self.classes = [spelled[key] for key in ids]
        return {name: ids[folded(name)] for name in uses}

    def open_photo(self, path: Path, stated_wh: tuple[float, float]) -> Photo:
        """The photo as its labeller saw it, given the size in its label file (zeros if there is none)."""
        photo = Photo.open(path)
        if not all(stated_wh) or stated_wh == (photo.width, photo.height):
            return photo
        if photo.sideways and stated_wh == (photo.height, photo.width):
            self.repaired("photos not turned upright, because they were labelled as stored", path)
            return Photo(path, photo.height, photo.width, mode=photo.mode)
        self.repaired("photos whose label file states another size, which is ignored", path)
        return photo

    def add(self, split: str | None, photo: Photo, labels: list[Label]) -> None:
        if photo.orientation in range(2, 9):
            self.repaired("photos turned upright by their EXIF orientation", photo.path)
        if photo.mode != "RGB":
            self.repaired("grey, palette, alpha, CMYK or 16-bit images read as 8-bit RGB", photo.path)
        kept: dict[tuple[float, ...], Label] = {}
        for label in labels:
            if not all(map(math.isfinite, label.box_xyxy)):
                with self.attempt(label.where):
                    raise InputError(f"{label.where}: a coordinate is not a finite number")
                continue
            x1, y1, x2, y2 = label.box_xyxy
            box = max(x1, 0), max(y1, 0), min(x2, photo.width), min(y2, photo.height)
            if box[2] <= box[0] or box[3] <= box[1]:
                self.repaired("boxes dropped for having no area in the frame", label.where)
            elif (label.class_id, *box) in kept:
                self.repaired("repeated boxes dropped", label.where)
            else:
                if max(abs(a - b) for a, b in zip(box, label.box_xyxy, strict=True)) > 0.5:
                    self.repaired("boxes clipped to the frame", label.where)
                if label.ignored:
                    self.repaired("difficult or crowd boxes, neither trained on nor scored", label.where)
                kept[(label.class_id, *box)] = label
        table = np.array(list(kept), np.float32).reshape(-1, 5)
        ignored = np.array([label.ignored for label in kept.values()], bool)
        self.samples[split].append(Sample(photo, table[:, 1:], table[:, 0].astype(np.int64), ignored))
