"""The split that the name of a folder or file stands for."""

import re
from functools import lru_cache
from pathlib import Path

from slimlab.data.listing import children

_WORDS = {
    **dict.fromkeys(("training", "train"), "train"),
    **dict.fromkeys(("validation", "validate", "valid", "val"), "val"),
    **dict.fromkeys(("testing", "test"), "test"),
}
# Words that only say what a folder or file holds. Any other word makes the name an ordinary one.
_CONTENTS = (
    "(?:images?|imgs?|photos?|pictures?|frames?|labels?|annotations?|annos?|anns?|instances?|obj|data|sets?"
    "|splits?|lists?|files?|dir|path|coco|voc|yolo|json|xml|txt|person|keypoints|dev|aug|augmented)"
)
_YEAR = r"(?:20\d\d)?"  # joined to a word, as COCO writes it
_PLAIN_NAME = re.compile(
    rf"[\W_]*(?:{_CONTENTS}{_YEAR}[\W_]*)*({'|'.join(_WORDS)}){_YEAR}[\W_]*(?:{_CONTENTS}{_YEAR}[\W_]*)*"
)
_ANY_WORD = re.compile("|".join(_WORDS))
_WORD = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def split_named(name: str) -> str | None:
    """The split of a name that says nothing else, like 'valid', 'test_set' or 'instances_val2017'."""
    match = _PLAIN_NAME.fullmatch(name.lower())
    return _WORDS[match[1]] if match else None


def mentions_split(name: str) -> bool:
    """A quick test that every name of a split passes."""
    return bool(_ANY_WORD.search(name.lower()))


def split_of_path(path: Path) -> str | None:
    """The split that a file's or folder's own name gives.

    'pears_test' is a split beside 'pears_train', and 'test2' beside 'train'. Alone, they are ordinary names.
    """
    name = _bare_name(path)
    plain = split_named(name)
    if plain:
        return plain
    split, rest = _split_and_rest(name)
    if split is None:
        return None
    return split if _splits_by_rest(path.parent).get(rest, set()) - {split} else None


def split_of_file(file: Path, root: Path) -> str | None:
    """The split of a file that labels or lists many images: by its name, or else by its folders."""
    return split_of_path(file) or split_of_folder(file, root)


def split_of_folder(file: Path, root: Path) -> str | None:
    """The split that the folders between `root` and `file` name. The innermost counts."""
    return split_below(file.parent, root)


@lru_cache(4096)
def split_below(folder: Path, root: Path) -> str | None:
    """The split that `folder` names, or else the nearest one above it that lies below `root`."""
    if folder == root or not folder.is_relative_to(root):
        return None
    for candidate in (folder, *folder.parents):
        if candidate == root:
            break
        split = split_of_path(candidate)
        if split:
            return split
    return None


def forget_folders() -> None:
    """Folders may have changed since the last set was read."""
    split_below.cache_clear()
    _splits_by_rest.cache_clear()


def _bare_name(path: Path) -> str:
    return path.stem if path.suffix.lower() in (".txt", ".json", ".xml") else path.name


def _split_and_rest(name: str) -> tuple[str | None, str]:
    """The split of a name with exactly one split word, and its other letters."""
    words = [word for word in _WORD.finditer(name) if word[0].lower() in _WORDS]
    if len(words) != 1:
        return None, name
    rest = name[: words[0].start()] + name[words[0].end() :]
    return _WORDS[words[0][0].lower()], re.sub(r"[\W\d_]", "", rest).lower()


@lru_cache(256)
def _splits_by_rest(folder: Path) -> dict[str, set[str]]:
    splits: dict[str, set[str]] = {}
    for path in children(folder):
        split, rest = _split_and_rest(_bare_name(path))
        if split:
            splits.setdefault(rest, set()).add(split)
    return splits
