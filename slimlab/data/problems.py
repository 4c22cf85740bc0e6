"""What was found wrong in a set, and where."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "repair"]

_PARTICULARS = re.compile(
    r"""
    (?<!\w)'[^']*'                                   # a quoted value
    | (?<!\S)(?:[A-Za-z]:)?[\\/].{0,400}?\.\w{2,5}(?![^\s,;:)])  # a whole path, which may hold spaces
    | (?<!\S)\S+\.[A-Za-z]\w{1,4}\b                  # a file name
    | -?\d+(?:[.,]\d+)*                              # a number
    """,
    re.VERBOSE,
)


class Place(NamedTuple):
    file: Path | str
    number: int | None = None
    unit: str = "line"  # or what else is counted, in a JSON file

    def __str__(self) -> str:
        return f"{self.file}" if self.number is None else f"{self.file} {self.unit} {self.number}"


class Problem(NamedTuple):
    """An error stops a run. A warning is for the user to judge, and a repair has been made."""

    severity: Severity
    message: str
    place: Place


def kind_of(message: str) -> str:
    """Equal for messages that differ only in numbers, file names and quoted values."""
    return _PARTICULARS.sub("_", message)


def summarise(problems: Iterable[Problem]) -> list[str]:
    """A line for each message."""
    places = defaultdict(list)
    for problem in problems:
        places[problem.message].append(problem.place)
    return [f"{message}: {len(found)} (first: {found[0]})" for message, found in places.items()]
