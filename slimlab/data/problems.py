"""What was found wrong in a set, and where."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "repair"]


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


def summarise(problems: Iterable[Problem]) -> list[str]:
    """A line for each message."""
    places = defaultdict(list)
    for problem in problems:
        places[problem.message].append(problem.place)
    return [f"{message}: {len(found)} (first: {found[0]})" for message, found in places.items()]
