"""Checking, converting and fetching labelled sets."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from slimlab.api.data_report import DataReport, report_on
from slimlab.core.errors import InputError, suggest
from slimlab.core.files import new_folder
from slimlab.core.options import Options
from slimlab.core.progress import Progress
from slimlab.data import apples
from slimlab.data.formats.detect import data_root
from slimlab.data.formats.writers import WRITERS, write_dataset
from slimlab.data.sources import open_dataset
from slimlab.inference.split_rule import SplitRule
from slimlab.report.fonts import font_notes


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
    """Reads every label and image of a set, and lists all its problems.

    Args:
        data: Labelled photos in any format that slimlab reads, or a name like 'builtin:sugarcane'.
        output: A folder for the figures. Without it, none are drawn.
        split: A recipe's `split`, like `{"seed": 1, "group": "plot[0-9]+"}`.
        force: Allows replacing a file that this function did not write.
        progress: Is told how the work goes. By default nothing is printed.

    Returns:
        The counts of images and boxes, and the `problems`. One of severity 'error' would stop a run.

    Raises:
        InputError: The set cannot be opened at all, or `output` lies in its folder.

    Example:
        >>> report = slimlab.check_data("photos")
        >>> errors = [problem.where for problem in report.problems if problem.severity == "error"]
    """
    rule = _split_rule(split)
    progress = progress or Progress()
    if output is not None:
        _refuse_inside(Path(output), data)
    progress.begin("checking")
    dataset = open_dataset(data, rule, lenient=True)
    figures = []
    if output is not None:
        from slimlab.report.data_figures import draw_dataset

        for note in font_notes(dataset.classes):
            progress.note(note)
        figures = draw_dataset(dataset, Path(output), force)
    report = report_on(dataset, figures)
    progress.end(f"{report.images:,} images")
    return report


def convert_data(
    data: str | Path,
    output: str | Path,
    *,
    to: str,
    split: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
) -> Path:
    """Writes a set in another format, repaired and split as a run would use it.

    Args:
        data: Labelled photos in any format that slimlab reads.
        output: A new or empty folder.
        to: 'yolo', 'voc' or 'coco'.
        split: A recipe's `split`, like `{"seed": 1}`.
        progress: Is told what was repaired or left out. By default nothing is printed.

    Returns:
        The folder that was written.

    Raises:
        InputError: The set has an error, or `output` is not empty or lies in the set's folder.

    Example:
        >>> folder = slimlab.convert_data("photos", "photos-coco", to="coco")
    """
    if to not in WRITERS:
        raise InputError(f"unknown format '{to}'; {suggest(to, WRITERS)}")
    _refuse_inside(Path(output), data)
    dataset = open_dataset(data, _split_rule(split))
    progress = progress or Progress()
    with new_folder(Path(output)) as folder:
        for note in [*dataset.notes, *write_dataset(dataset, to, folder)]:
            progress.note(note)
    return Path(output)


def get_data(
    name: str, output: str | Path | None = None, *, url: str | None = None, progress: Progress | None = None
) -> Path:
    """Downloads a public set and prepares it for training.

    Args:
        name: The set. There is one, 'apples'.
        output: A new or empty folder. By default it has the set's name.
        url: Another address of the same archive, which can be a `file:` one.
        progress: Is told how the work goes. By default nothing is printed.

    Returns:
        The folder that was written.

    Raises:
        SlimlabError: The archive cannot be fetched, or is not the expected one.
        InputError: The name is unknown, or `output` is not empty.

    Example:
        >>> folder = slimlab.get_data("apples")
    """
    if name.lower() != "apples":
        raise InputError(f"unknown set '{name}'; {suggest(name, ['apples'])}")
    target = Path(output or "apples")
    with new_folder(target) as folder:
        apples.get_apples(folder, url or apples.URL, progress or Progress())
    return target


def is_inside(output: Path, data: str | Path) -> bool:
    """Whether writing to `output` would write into the folder of the set `data`."""
    path = Path(data).expanduser().resolve()
    return path.exists() and output.resolve().is_relative_to(data_root(path))


def _refuse_inside(output: Path, data: str | Path) -> None:
    if is_inside(output, data):
        raise InputError(
            f"{output}: lies in the data's folder, which slimlab only reads; name another with -o"
        )


def _split_rule(split: Mapping[str, Any] | None) -> SplitRule:
    return _Splitting.parse({"split": dict(split or {})}, "options").split
