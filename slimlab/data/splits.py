"""Which images are for training, validation and test."""

import hashlib
import re
from collections import defaultdict
from pathlib import Path

from slimlab.data.dataset import SPLITS, Sample

HELD_OUT_SHARE = 0.1
_WORDS = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("val", "valid", "validation"), "val"),
    **dict.fromkeys(("test", "testing"), "test"),
}


def split_named(name: str) -> str | None:
    """The split that a name like 'valid', 'Train' or 'instances_val2017' stands for."""
    return next((_WORDS[word] for word in re.findall("[a-z]+", name.lower()) if word in _WORDS), None)


def split_of_folder(file: Path, root: Path) -> str | None:
    """The split that the folders between `root` and `file` name. The innermost counts."""
    folders = file.parent.relative_to(root).parts if file.is_relative_to(root) else ()
    return next(filter(None, map(split_named, reversed(folders))), None)


def complete_splits(stated: dict[str | None, list[Sample]]) -> tuple[dict[str, list[Sample]], list[str]]:
    """All three splits, and notes on how they came about. A missing one is taken out of the training images.

    Copies of one photo stay together: Roboflow names them `photo.rf.<hash>.jpg`.
    """
    splits = {name: list(stated.get(name, [])) for name in SPLITS}
    notes = []
    if loose := stated.get(None):
        if splits["train"]:
            notes.append(
                f"images left out for being in no split: {len(loose)} (first: {loose[0].picture.name})"
            )
        else:
            splits["train"] = list(loose)

    groups = defaultdict(list)
    for sample in splits["train"]:
        groups[sample.picture.name.split(".rf.")[0]].append(sample)
    # Only labelled photos are counted, so that a held-out split always has something to score.
    shuffled = sorted(groups, key=lambda name: hashlib.sha256(name.encode(errors="replace")).digest())
    labelled = {name for name in groups if any(len(sample.class_ids) for sample in groups[name])}
    wanted = max(1, round(HELD_OUT_SHARE * len(labelled)))
    for split in ("test", "val"):
        if splits[split] or len(labelled) <= wanted:
            continue
        remaining = len(labelled) - wanted
        while len(labelled) > remaining:
            name = shuffled.pop()
            labelled.discard(name)
            splits[split] += groups.pop(name)
        notes.append(f"no {split} split is given, so {len(splits[split])} images are held out for it")
    splits["train"] = [sample for group in groups.values() for sample in group]
    return splits, notes
