"""What `predict` found, and its two files of boxes and counts."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from slimlab.core.text import as_csv
from slimlab.data.media import PassedOver
from slimlab.inference.detections import Detections

FORMAT = 1
JSON_NAME = "detections.json"
CSV_NAME = "counts.csv"


@dataclass(frozen=True)
class Prediction:
    """What was found in one photo, or in one frame of a video."""

    file: str  # relative to the source's folder
    frame: int | None  # from 0, in a video
    size_wh: tuple[int, int]
    found: Detections


@dataclass(frozen=True)
class VideoCounts:
    """By class. An object is found again in each frame that shows it, so the frames have no total."""

    file: str
    frames: int
    mean_per_frame: dict[str, float]
    max_per_frame: dict[str, int]


@dataclass
class Predictions:
    """What `predict` found, and the folder that it wrote to."""

    folder: Path
    classes: list[str]
    images: list[Prediction] = field(default_factory=list)
    passed_over: list[PassedOver] = field(default_factory=list)  # every file that gave no image
    unreadable: list[str] = field(default_factory=list)  # a message for each damaged photo or video
    unwritten: list[str] = field(default_factory=list)  # a message for each annotated copy that is missing

    def totals(self) -> dict[str, int]:
        """The objects of each class in the photos. Empty if there are only videos."""
        counts = [self._counts(image) for image in self.images if image.frame is None]
        return self._by_class(np.sum(counts, axis=0)) if counts else {}

    def videos(self) -> list[VideoCounts]:
        """The counts of each video."""
        counts_by_file = defaultdict(list)
        for image in self.images:
            if image.frame is not None:
                counts_by_file[image.file].append(self._counts(image))
        return [
            VideoCounts(
                file=file,
                frames=len(counts),
                mean_per_frame=self._by_class(np.mean(counts, axis=0).round(3)),
                max_per_frame=self._by_class(np.max(counts, axis=0)),
            )
            for file, counts in counts_by_file.items()
        ]

    def content(self, confidence: float) -> dict[str, Any]:
        """The content of detections.json."""
        return {
            "format": FORMAT,
            "classes": self.classes,
            "confidence": confidence,
            "totals": self.totals(),
            "videos": [asdict(video) for video in self.videos()],
            "passed_over": [asdict(passed) for passed in self.passed_over],
            "unreadable": self.unreadable,
            "unwritten": self.unwritten,
            "images": [self._entry(image) for image in self.images],
        }

    def _counts(self, image: Prediction) -> np.ndarray:
        return np.bincount(image.found.class_ids, minlength=len(self.classes))

    def _by_class(self, figures: np.ndarray) -> dict[str, Any]:
        return dict(zip(self.classes, figures.tolist(), strict=True))

    def _entry(self, image: Prediction) -> dict[str, Any]:
        found = image.found
        columns = (found.class_ids.tolist(), found.scores.tolist(), found.boxes_xyxy.round(1).tolist())
        objects = [
            {"class": self.classes[class_id], "score": round(score, 4), "box_xyxy": box}
            for class_id, score, box in zip(*columns, strict=True)
        ]
        width, height = image.size_wh
        return {
            "file": image.file,
            "frame": image.frame,
            "width": width,
            "height": height,
            "detections": objects,
        }


def detections_json(content: dict[str, Any]) -> str:
    """The text of detections.json."""
    return json.dumps(content) + "\n"


def counts_csv(content: dict[str, Any]) -> str:
    """The table that goes with the content of detections.json."""
    classes = content["classes"]
    rows = [["file", "frame", "total", *classes]]
    for image in content["images"]:
        counts = dict.fromkeys(classes, 0)
        for detection in image["detections"]:
            counts[detection["class"]] += 1
        rows.append([image["file"], image["frame"], len(image["detections"]), *counts.values()])
    table = as_csv(rows)
    # Excel reads a file as UTF-8 only if it starts with this mark.
    return table if table.isascii() else "\ufeff" + table
