"""What file names say about photos that belong together."""

import re
from collections.abc import Sequence
from itertools import pairwise

from slimlab.core.errors import InputError

_ROBOFLOW = ".rf."  # it names the copies of a photo `photo.rf.<hash>.jpg`
_LAST_NUMBER = re.compile(r"(.*?)(\d{1,15})(\D*)", re.DOTALL)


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


def consecutive_pairs(names: Sequence[str]) -> list[tuple[int, int]]:
    """The rows of names that differ only in their last number, and have no other between them."""
    numbered = []
    for row, name in enumerate(names):
        match = _LAST_NUMBER.fullmatch(name.partition(_ROBOFLOW)[0])
        if match:
            before, number, after = match.groups()
            numbered.append(((before, after), int(number), row))
    return [(first[2], second[2]) for first, second in pairwise(sorted(numbered)) if first[0] == second[0]]
