"""The splits that the lists in Pascal VOC's `ImageSets/Main` give."""

from collections import defaultdict
from pathlib import Path, PureWindowsPath

from slimlab.core.files import read_text
from slimlab.core.text import NameIndex
from slimlab.data.formats.labels import LabelledSet
from slimlab.data.listing import IMAGE_SUFFIXES, with_suffix
from slimlab.data.problems import Place

# Where lists overlap the earlier one wins, so that nothing that was trained on is scored.
_SPLIT_OF_LIST = {
    "train": "train",
    "training": "train",
    "val": "val",
    "valid": "val",
    "validation": "val",
    "trainval": "train",
    "test": "test",
    "testing": "test",
}


def read_image_sets(labelled_set: LabelledSet, files: list[Path], images: list[Path]) -> dict[Path, str]:
    """The split of each image that a list names."""
    lists_by_folder: dict[Path, dict[str, Path]] = defaultdict(dict)
    for file in with_suffix(files, ".txt"):
        image_sets = file.parent.parent if file.parent.name.lower() == "main" else file.parent
        if image_sets.name.lower() == "imagesets" and file.stem.lower() in _SPLIT_OF_LIST:
            lists_by_folder[image_sets.parent][file.stem.lower()] = file

    split_of: dict[Path, str] = {}
    for folder, lists in lists_by_folder.items():
        # A folder may hold several sets, such as VOC2007 and VOC2012, each with lists of its own.
        depth = len(folder.parts)
        own_images = [image for image in images if image.parts[:depth] == folder.parts] or images
        split_of |= _read_lists(labelled_set, lists, own_images)
    return split_of


def _read_lists(labelled_set: LabelledSet, lists: dict[str, Path], images: list[Path]) -> dict[Path, str]:
    split_of_list = {name: split for name, split in _SPLIT_OF_LIST.items() if name in lists}
    given_apart = {split for name, split in split_of_list.items() if name != "trainval"}
    if "trainval" in lists and "train" in given_apart and "val" not in given_apart:
        split_of_list["trainval"] = "val"  # what it has beyond the training list

    by_stem = NameIndex((image.stem, image) for image in images)
    split_of: dict[Path, str] = {}
    for name, split in split_of_list.items():
        for number, line in enumerate(read_text(lists[name]).splitlines(), 1):
            if not line.strip():
                continue
            where = Place(lists[name], number)
            named = _named_images(line, by_stem)
            if not named:
                labelled_set.repaired("lines of a list that name no image, left out", where)
            for image in named:
                if split_of.setdefault(image, split) != split and name != "trainval":
                    labelled_set.repaired("images listed in two splits, kept in the first", where)
    return split_of


def _named_images(line: str, by_stem: NameIndex[Path]) -> list[Path]:
    entry = PureWindowsPath(line.strip())
    images = by_stem.find(entry.name)
    if not images and entry.suffix.lower() in (*IMAGE_SUFFIXES, ".xml"):
        images = by_stem.find(entry.stem)
    if len(images) > 1:
        return [image for image in images if image.parent.name == entry.parent.name] or images
    return images
