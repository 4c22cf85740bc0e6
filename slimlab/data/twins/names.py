"""What file names say about photos that belong together."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from slimlab.core.errors import InputError

_ROBOFLOW = ".rf."  # it names the copies of a photo `photo.rf.<hash>.jpg`
_LAST_NUMBER = re.compile(r"(.*?)(\d{1,15})(\D*)", re.DOTALL)


class _NumberedName(NamedTuple):
    series: tuple[str, str]  # what comes before and after the number
    number: int
    row: int


def roboflow_sources(names: Sequence[str]) -> list[str | None]:
    return [name.partition(_ROBOFLOW)[0] if _ROBOFLOW in name else None for name in names]


def named_groups(names: Sequence[str], pattern: str | None) -> list[str | None]:
    """Each name's match of the user's `pattern`, or of that pattern's first group."""
    if not pattern:
        return [None] * len(names)
    matches = [re.search(pattern, name) for name in names]
    if names and not any(matches):
        raise InputError(f"split.group: '{pattern}' matches no file name, such as '{names[0]}'")
    return [match.group(min(1, match.re.groups)) if match else None for match in matches]


def numbered_order(names: Sequence[str]) -> list[int]:
    """The rows of the names that hold a number, with those of one series in the order of their numbers."""
    return [name.row for name in _numbered(names)]


def consecutive_pairs(names: Sequence[str]) -> list[tuple[int, int]]:
    """The rows of names that differ only in their last number, and have no other between them."""
    neighbours = pairwise(_numbered(names))
    return [(first.row, second.row) for first, second in neighbours if first.series == second.series]


def _numbered(names: Sequence[str]) -> list[_NumberedName]:
    numbered = []
    for row, name in enumerate(names):
        match = _LAST_NUMBER.fullmatch(name.partition(_ROBOFLOW)[0])
        if match:
            before, number, after = match.groups()
            numbered.append(_NumberedName((before, after), int(number), row))
    return sorted(numbered)
