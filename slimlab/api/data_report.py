"""What `check_data` returns."""

from pathlib import Path

from pydantic import BaseModel

from slimlab.data.audit import audit, box_counts
from slimlab.data.dataset import Dataset
from slimlab.data.formats.archive import with_archive_paths
from slimlab.data.problems import Severity


class DataProblem(BaseModel):
    severity: Severity
    message: str
    file: str
    line: int | None
    where: str  # the file with its line, or with the entry's number in JSON


class SplitCounts(BaseModel):
    images: int
    boxes: int
    per_class: dict[str, int]


class DataReport(BaseModel):
    name: str
    classes: list[str]
    images: int
    boxes: int
    splits: dict[str, SplitCounts]
    left_out: dict[str, dict[str, int]]  # twins, by split; they count among `images`, and in no split
    problems: list[DataProblem]
    notes: list[str]
    figures: list[Path]


def report_on(dataset: Dataset, figures: list[Path]) -> DataReport:
    """Counts a set's images and boxes, and lists its problems."""
    splits = _split_counts(dataset)
    images_in_splits = sum(counts.images for counts in splits.values())
    boxes_in_splits = sum(counts.boxes for counts in splits.values())
    boxes_left_out = sum(int((~photo.sample.ignored).sum()) for photo in dataset.left_out)
    return DataReport(
        name=dataset.name,
        classes=dataset.classes,
        images=images_in_splits + len(dataset.left_out),
        boxes=boxes_in_splits + boxes_left_out,
        left_out=dataset.left_out_counts(),
        splits=splits,
        problems=_problems(dataset),
        notes=dataset.notes,
        figures=figures,
    )


def _split_counts(dataset: Dataset) -> dict[str, SplitCounts]:
    splits = {}
    for name, boxes_per_class in box_counts(dataset).items():
        splits[name] = SplitCounts(
            images=len(dataset.splits[name]),
            boxes=boxes_per_class.sum(),
            per_class=dict(zip(dataset.classes, boxes_per_class.tolist(), strict=True)),
        )
    return splits


def _problems(dataset: Dataset) -> list[DataProblem]:
    return [
        DataProblem(
            severity=severity,
            message=with_archive_paths(message),
            file=with_archive_paths(str(place.file)),
            line=place.number if place.unit == "line" else None,
            where=with_archive_paths(str(place)),
        )
        for severity, message, place in [*dataset.problems, *audit(dataset)]
    ]
