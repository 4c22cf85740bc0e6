"""Which images are for training, validation and test."""

import hashlib
from collections import Counter, defaultdict

from slimlab.core.split_rule import SplitRule
from slimlab.data.dataset import SPLITS, Sample
from slimlab.data.duplicates import signatures, similar_pairs
from slimlab.data.groups import connected, pairs_by_name

HELD_OUT_SHARE = 0.1


def complete_splits(
    stated: dict[str | None, list[Sample]], rule: SplitRule
) -> tuple[dict[str, list[Sample]], list[str]]:
    """All three splits, and notes on how they came about. A missing one comes out of the training images."""
    splits = {name: list(stated.get(name, [])) for name in SPLITS}
    notes = []
    if (loose := stated.get(None)) and splits["train"]:
        notes.append(f"images left out for being in no split: {len(loose)} (first: {loose[0].picture.name})")
    elif loose:
        splits["train"] = list(loose)
    if missing := [split for split in ("test", "val") if not splits[split]]:
        samples = splits["train"]
        groups = _groups(samples, rule, notes)
        classes = [
            {int(i) for row in rows for i in samples[row].class_ids[~samples[row].ignored]} for rows in groups
        ]
        sides = _deal(classes, list(map(len, groups)), missing)
        side_of = {row: side for rows, side in zip(groups, sides, strict=True) for row in rows}
        splits |= {
            split: [s for row, s in enumerate(samples) if side_of[row] == split]
            for split in ("train", *missing)
        }
        notes += [
            f"no {split} split is given, so {len(splits[split])} images are held out for it"
            for split in missing
        ]
    return splits, notes


def _groups(samples: list[Sample], rule: SplitRule, notes: list[str]) -> list[list[int]]:
    """Photos that stay together, in an order that the seed and their names decide."""
    pictures = [sample.picture for sample in samples]
    named, alike = pairs_by_name(pictures, rule.group), similar_pairs(signatures(pictures)[0])
    groups = connected(len(samples), named + alike)
    if alike and 2 * max(map(len, groups)) > len(samples):
        notes.append("most photos look alike, as from a fixed camera, so only exact copies stay together")
        first: dict[str, int] = {}
        alike = [(first.setdefault(picture.digest(), row), row) for row, picture in enumerate(pictures)]
        groups = connected(len(samples), named + alike)

    def lot(rows: list[int]) -> bytes:
        name = min(pictures[row].name for row in rows)
        return hashlib.sha256(f"{rule.seed} {name}".encode(errors="replace")).digest()

    return sorted(groups, key=lot)


def _deal(classes: list[set[int]], sizes: list[int], held_out: list[str]) -> list[str]:
    """A split for each group. Rare classes are dealt first, and training never loses a class."""
    sides, holders = ["train"] * len(sizes), defaultdict(list)
    for group, own in enumerate(classes):
        for class_id in own:
            holders[class_id].append(group)
    in_train = {class_id: len(groups) for class_id, groups in holders.items()}
    counts, wanted = Counter[str](), HELD_OUT_SHARE * sum(sizes)

    def move(group: int, split: str) -> bool:
        if sides[group] != "train" or any(in_train[class_id] < 2 for class_id in classes[group]):
            return False
        sides[group] = split
        counts[split] += sizes[group]
        in_train.update({class_id: in_train[class_id] - 1 for class_id in classes[group]})
        return True

    for groups in sorted(holders.values(), key=len):
        for split in held_out:
            if all(sides[group] != split for group in groups):
                any(move(group, split) for group in groups)
    for split in held_out:
        for group, size in enumerate(sizes):
            if counts[split] + size / 2 <= wanted:
                move(group, split)
    return sides
