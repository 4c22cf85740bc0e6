"""The migration of a format-1 model's past: the automatic split that it was trained on, made again.

Such a model stores only the split's seed and group, and the split followed the photos' names. So the result
counts only if its fingerprint is the one in the results of the model's run.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence

from slimlab.data.dataset import SPLITS, Dataset, Sample
from slimlab.data.splits.record import Given
from slimlab.data.twins.names import named_groups, roboflow_sources
from slimlab.data.twins.search import components
from slimlab.inference.split_rule import SplitRule

HELD_OUT = "test", "val"
HELD_OUT_SHARE = 0.1


def rebuild_splits(classes: list[str], given: Given, rule: SplitRule, fingerprint: str) -> Dataset | None:
    """A set that gives no splits, as it was split then. None if it has changed, or held near-duplicates."""
    parts = [samples for samples in given.values() if samples]
    if len(parts) != 1:
        return None
    (samples,) = parts
    groups = _groups(samples, rule)
    sides = _Deal(samples, groups).sides()
    side_of = {row: side for rows, side in zip(groups, sides, strict=True) for row in rows}
    splits = {
        split: [sample for row, sample in enumerate(samples) if side_of[row] == split] for split in SPLITS
    }
    rebuilt = Dataset("", classes, splits)
    return rebuilt if rebuilt.fingerprint == fingerprint else None


def _groups(samples: Sequence[Sample], rule: SplitRule) -> list[list[int]]:
    """Photos that stay together, in an order that the seed and their names decide."""
    names = [sample.picture.name for sample in samples]
    digests = [sample.picture.digest() for sample in samples]
    links = []
    for keys in (digests, roboflow_sources(names), named_groups(names, rule.group)):
        first_with: dict[str, int] = {}
        links += [(first_with.setdefault(key, row), row) for row, key in enumerate(keys) if key is not None]
    members = defaultdict(list)
    for row, group in enumerate(components(len(samples), links)):
        members[group].append(row)

    def lot(rows: list[int]) -> bytes:
        name = min(names[row] for row in rows)
        return hashlib.sha256(f"{rule.seed} {name}".encode(errors="replace")).digest()

    return sorted(members.values(), key=lot)


class _Deal:
    """Rare classes are dealt first, and training never loses a class."""

    def __init__(self, samples: Sequence[Sample], groups: list[list[int]]) -> None:
        self._sizes = [len(rows) for rows in groups]
        self._sides = ["train"] * len(groups)
        self._photos_in: Counter[str] = Counter()
        self._classes = []
        self._holders = defaultdict(list)
        for group, rows in enumerate(groups):
            labelled = [samples[row].class_ids[~samples[row].ignored] for row in rows]
            self._classes.append({class_id for class_ids in labelled for class_id in class_ids.tolist()})
            for class_id in self._classes[-1]:
                self._holders[class_id].append(group)
        self._in_train = Counter({class_id: len(holders) for class_id, holders in self._holders.items()})

    def sides(self) -> list[str]:
        for holders in sorted(self._holders.values(), key=len):
            for split in HELD_OUT:
                self._give_one(holders, split)
        wanted = HELD_OUT_SHARE * sum(self._sizes)
        for split in HELD_OUT:
            for group, size in enumerate(self._sizes):
                if self._photos_in[split] + size / 2 <= wanted:
                    self._move(group, split)
        return self._sides

    def _give_one(self, holders: list[int], split: str) -> None:
        if any(self._sides[group] == split for group in holders):
            return
        for group in holders:
            if self._move(group, split):
                return

    def _move(self, group: int, split: str) -> bool:
        is_needed = any(self._in_train[class_id] < 2 for class_id in self._classes[group])
        if self._sides[group] != "train" or is_needed:
            return False
        self._sides[group] = split
        self._photos_in[split] += self._sizes[group]
        self._in_train.subtract(self._classes[group])
        return True
