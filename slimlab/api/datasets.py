"""Checking, converting and fetching labelled sets."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from slimlab.core.errors import InputError, suggest
from slimlab.core.files import new_folder
from slimlab.core.options import Options
from slimlab.core.progress import Progress
from slimlab.data import apples
from slimlab.data.audit import audit, box_counts
from slimlab.data.formats.archive import with_archive_paths
from slimlab.data.formats.detect import data_root
from slimlab.data.formats.writers import WRITERS, write_dataset
from slimlab.data.problems import Severity
from slimlab.data.sources import open_dataset
from slimlab.inference.split_rule import SplitRule
from slimlab.report.fonts import font_notes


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


class _Splitting(Options):
    split: SplitRule


def check_data(
    data: str | Path,
    *,
    output: str | Path | None = None,
    split: Mapping[str, Any] | None = None,
    force: bool = False,
    progress: Progress | None = None,
) -> DataReport:
    """Reads every label and image, and lists all problems. Figures are drawn only into a folder `output`.

    `split` is a recipe's `split`, like `{"seed": 1, "group": "plot[0-9]+"}`.
    """
    rule, progress = _rule(split), progress or Progress()
    if output is not None:
        _refuse_inside(Path(output), data)
    progress.begin("checking")
    dataset = open_dataset(data, rule, lenient=True)
    splits = {
        name: SplitCounts(
            images=len(dataset.splits[name]),
            boxes=counts.sum(),
            per_class=dict(zip(dataset.classes, counts.tolist(), strict=True)),
        )
        for name, counts in box_counts(dataset).items()
    }
    figures = []
    if output is not None:
        from slimlab.report.data_figures import draw_dataset

        for note in font_notes(dataset.classes):
            progress.note(note)
        figures = draw_dataset(dataset, Path(output), force)
    images = sum(counts.images for counts in splits.values()) + len(dataset.left_out)
    boxes = sum(counts.boxes for counts in splits.values())
    boxes += sum(int((~photo.sample.ignored).sum()) for photo in dataset.left_out)
    progress.end(f"{images:,} images")
    problems = [
        DataProblem(
            severity=severity,
            message=with_archive_paths(message),
            file=with_archive_paths(str(place.file)),
            line=place.number if place.unit == "line" else None,
            where=with_archive_paths(str(place)),
        )
        for severity, message, place in [*dataset.problems, *audit(dataset)]
    ]
    return DataReport(
        name=dataset.name,
        classes=dataset.classes,
        images=images,
        boxes=boxes,
        left_out=dataset.left_out_counts(),
        splits=splits,
        problems=problems,
        notes=dataset.notes,
        figures=figures,
    )


def convert_data(
    data: str | Path,
    output: str | Path,
    *,
    to: str,
    split: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
) -> Path:
    """Writes the set to a new folder as 'yolo', 'voc' or 'coco', repaired and split as for a run."""
    if to not in WRITERS:
        raise InputError(f"unknown format '{to}'; {suggest(to, WRITERS)}")
    _refuse_inside(Path(output), data)
    dataset = open_dataset(data, _rule(split))
    with new_folder(Path(output)) as folder:
        for note in [*dataset.notes, *write_dataset(dataset, to, folder)]:
            (progress or Progress()).note(note)
    return Path(output)


def get_data(
    name: str, output: str | Path | None = None, *, url: str | None = None, progress: Progress | None = None
) -> Path:
    """Downloads and prepares a public set. `url` is another address of the same archive, or a `file:` one."""
    if name.lower() != "apples":
        raise InputError(f"unknown set '{name}'; {suggest(name, ['apples'])}")
    with new_folder(target := Path(output or "apples")) as folder:
        apples.get_apples(folder, url or apples.URL, progress or Progress())
    return target


def is_inside(output: Path, data: str | Path) -> bool:
    path = Path(data).expanduser().resolve()
    return path.exists() and output.resolve().is_relative_to(data_root(path))


def _refuse_inside(output: Path, data: str | Path) -> None:
    if is_inside(output, data):
        raise InputError(
            f"{output}: lies in the data's folder, which slimlab only reads; name another with -o"
        )


def _rule(split: Mapping[str, Any] | None) -> SplitRule:
    return _Splitting.parse({"split": dict(split or {})}, "options").split
