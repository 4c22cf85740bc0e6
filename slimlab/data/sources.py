"""Opens a labelled set, and completes its splits."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from slimlab.core.errors import InputError, suggest
from slimlab.core.split_rule import SplitRule
from slimlab.data.dataset import Dataset
from slimlab.data.formats.detect import read_labels
from slimlab.data.problems import summarise
from slimlab.data.scattered import STYLES, draw_scattered
from slimlab.data.splits import complete_splits
from slimlab.data.sugarcane import draw_sugarcane

BUILTIN_PREFIX = "builtin:"
_BUILTIN: dict[str, Callable[[], Dataset]] = {
    "builtin:sugarcane": draw_sugarcane,
    **{f"builtin:{style}": partial(draw_scattered, style) for style in STYLES},
}


def open_dataset(source: str | Path, rule: SplitRule | None = None, lenient: bool = False) -> Dataset:
    """`source` is a folder, a data.yaml, a file that labels many images, or `builtin:<name>`.

    With `lenient`, a bad row or image is left out and listed among the problems, in place of raising.
    """
    if (name := str(source)).startswith(BUILTIN_PREFIX):
        if name not in _BUILTIN:
            raise InputError(f"unknown built-in data '{name}'; {suggest(name, _BUILTIN)}")
        return _BUILTIN[name]()
    name, reading = read_labels(source, lenient)
    splits, notes = complete_splits(reading.samples, rule or SplitRule())
    notes = summarise(problem for problem in reading.problems if problem.severity != "error") + notes
    return Dataset(name, reading.classes, splits, notes=notes, problems=reading.problems)
