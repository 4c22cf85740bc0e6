"""Photos that must not be parted: by their names, and by their content."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from slimlab.core.errors import InputError
from slimlab.data.dataset import Picture


def pairs_by_name(pictures: Sequence[Picture], pattern: str | None) -> list[tuple[int, int]]:
    """Roboflow names the copies of a photo `photo.rf.<hash>.jpg`. `pattern` is the user's own rule."""
    keys = [(row, ("rf", p.name.split(".rf.")[0])) for row, p in enumerate(pictures) if ".rf." in p.name]
    if pattern:
        found = [(row, match) for row, p in enumerate(pictures) if (match := re.search(pattern, p.name))]
        if pictures and not found:
            raise InputError(f"split.group: '{pattern}' matches no file name, such as '{pictures[0].name}'")
        keys += [(row, ("own", match.group(min(1, match.re.groups)))) for row, match in found]
    first: dict[tuple[str, str], int] = {}
    return [(first[key], row) for row, key in keys if first.setdefault(key, row) != row]


def connected(count: int, pairs: Iterable[tuple[int, int]]) -> list[list[int]]:
    """The groups of 0..count that `pairs` join, in order."""
    leaders = list(range(count))

    def leader(row: int) -> int:
        while leaders[row] != row:
            leaders[row] = leaders[leaders[row]]
            row = leaders[row]
        return row

    for one, other in pairs:
        leaders[leader(one)] = leader(other)
    groups = defaultdict(list)
    for row in range(count):
        groups[leader(row)].append(row)
    return list(groups.values())
