"""What all readers share: checking boxes, and counting what they had to repair."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from slimlab.core.errors import InputError
from slimlab.data.dataset import Sample
from slimlab.data.photos import Photo


class Label(NamedTuple):
    where: str  # file and line, for messages
    class_id: int
    box_xyxy: Sequence[float]
    ignored: bool = False


@dataclass
class Reading:
    """A reader's result. Samples whose split the files do not state are kept under `None`."""

    classes: list[str] = field(default_factory=list)
    samples: dict[str | None, list[Sample]] = field(default_factory=lambda: defaultdict(list))
    repairs: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def repaired(self, what: str, where: str | Path) -> None:
        self.repairs[what].append(str(where))

    def add(self, split: str | None, photo: Photo, labels: list[Label]) -> None:
        kept: dict[tuple[float, ...], Label] = {}
        for label in labels:
            if not all(map(math.isfinite, label.box_xyxy)):
                raise InputError(f"{label.where}: a coordinate is not a finite number")
            x1, y1, x2, y2 = label.box_xyxy
            box = max(x1, 0), max(y1, 0), min(x2, photo.width), min(y2, photo.height)
            if box[2] <= box[0] or box[3] <= box[1]:
                self.repaired("boxes dropped for having no area in the frame", label.where)
            elif (label.class_id, *box) in kept:
                self.repaired("repeated boxes dropped", label.where)
            else:
                if max(abs(a - b) for a, b in zip(box, label.box_xyxy, strict=True)) > 0.5:
                    self.repaired("boxes clipped to the frame", label.where)
                kept[(label.class_id, *box)] = label
        table = np.array(list(kept), np.float32).reshape(-1, 5)
        ignored = np.array([label.ignored for label in kept.values()], bool)
        self.samples[split].append(Sample(photo, table[:, 1:], table[:, 0].astype(np.int64), ignored))

    def notes(self) -> list[str]:
        return [f"{what}: {len(places)} (first: {places[0]})" for what, places in self.repairs.items()]
