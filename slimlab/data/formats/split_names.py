"""The split that the name of a folder or file stands for."""

import re
from functools import lru_cache
from pathlib import Path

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
    return _split_of(file.parent, root)


@lru_cache(64)
def _split_of(folder: Path, root: Path) -> str | None:
    folders = folder.relative_to(root).parts if folder.is_relative_to(root) else ()
    return next(filter(None, map(split_named, reversed(folders))), None)
