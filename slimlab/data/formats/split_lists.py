"""Splits that are given by a config's folders, or by text files that list images."""

# A list can have 100,000 lines, and text is several times faster than Path.
# ruff: noqa: PTH113, PTH114, PTH118

import os
from functools import cache, cached_property
from pathlib import Path

from slimlab.core.files import read_text
from slimlab.core.text import NameIndex
from slimlab.data.formats.accounting import path_of
from slimlab.data.formats.labels import LabelledSet
from slimlab.data.formats.set_files import PHOTO_SUFFIXES, SetFiles
from slimlab.data.formats.split_names import split_named, split_of_folder
from slimlab.data.formats.yolo_config import Config
from slimlab.data.listing import IMAGE_SUFFIXES, UNREAD_SUFFIXES, with_suffix
from slimlab.data.problems import Place

_MAX_FOLDERS = 64  # that are compared at the end of a path
_ORDER = "train", "val", "test"  # an image that is listed twice keeps the first, so that none leaks


class GivenSplits:
    """Collects the split of each image that a source names."""

    def __init__(self, labelled_set: LabelledSet, files: SetFiles, configs: list[Config]) -> None:
        self.split_of: dict[Path, str] = {}
        self._reading = labelled_set
        self._files = files
        self._bases = [base for config in configs for base in config.bases()]
        self._real_splits: dict[str, str] = {}
        self._real_folder = cache(os.path.realpath)

    def read(self, sources: list[tuple[str, Path]]) -> None:
        self._files.used.update(source for _, source in sources)
        for split, source in sorted(sources, key=lambda entry: _ORDER.index(entry[0])):
            for image in self._images_in(source):
                real = self._real(image)
                if real not in self._real_splits:
                    self._real_splits[real] = split
                    self.split_of[image] = split
                elif self._real_splits[real] != split:
                    self._reading.repaired("images listed in two splits, kept in the first", image)

    def is_listed(self, image: Path) -> bool:
        """Also when it is listed through a link."""
        return image in self.split_of or self._real(image) in self._real_splits

    def _real(self, image: Path) -> str:
        text = str(image)
        if os.path.islink(text):
            return os.path.realpath(text)
        folder, _, name = text.rpartition(os.sep)
        return self._real_folder(folder) + os.sep + name

    def _images_in(self, source: Path) -> list[Path]:
        if source.is_dir():
            return self._files.images_below.get(source, [])
        if source.suffix.lower() in PHOTO_SUFFIXES:
            return with_suffix([source], *IMAGE_SUFFIXES)
        bases = list(dict.fromkeys(map(str, [source.parent, *self._bases, self._files.root])))
        images = []
        for number, line in enumerate(read_text(source).splitlines(), 1):
            entry = line.strip().strip('"').replace("\\", "/")
            if entry and not entry.lower().endswith(tuple(UNREAD_SUFFIXES)):
                image = self._by_path(entry, bases) or self._by_name(entry)
                if image:
                    images.append(image)
                elif not entry.startswith("#"):
                    self._reading.refuse(Place(source, number), self._why_not(entry))
        return images

    def _by_path(self, entry: str, bases: list[str]) -> Path | None:
        """The path as it is written, or else less its first folders, such as `data/` or another machine's."""
        for base in bases:
            path = os.path.normpath(os.path.join(base, entry))
            if path in self._by_text:
                return self._by_text[path]
            inside = self._files.archive_folder
            if os.path.isfile(path) and (inside is None or Path(path).is_relative_to(inside)):
                return Path(path)
        parts = entry.split("/")[-_MAX_FOLDERS:]
        for start in range(1, len(parts)):
            for base in bases:
                image = self._by_text.get(os.sep.join([base, *parts[start:]]))
                if image:
                    return image
        return None

    def _by_name(self, entry: str) -> Path | None:
        candidates = self._namesakes(entry)
        return candidates[0] if len(candidates) == 1 else None

    def _namesakes(self, entry: str) -> list[Path]:
        """The images that `entry` could mean. `val/1.jpg` never means `train/1.jpg`."""
        *folders, name = entry.split("/")
        stated = [split for split in map(split_named, folders[-2:]) if split]
        candidates = self._names.find(name)
        if stated:
            candidates = [
                image
                for image in candidates
                if split_of_folder(image, self._files.root) in (None, stated[-1])
            ]
        if len(candidates) > 1 and folders:
            return [image for image in candidates if image.parent.name == folders[-1]] or candidates
        return candidates

    def _why_not(self, entry: str) -> str:
        candidates = self._namesakes(entry)
        if candidates:
            return f"'{entry:.200}' could be {candidates[0]} or {candidates[1]}; write its folder too"
        return f"'{entry:.200}' does not exist"

    @cached_property
    def _by_text(self) -> dict[str, Path]:
        return {str(image): image for image in self._files.images}

    @cached_property
    def _names(self) -> NameIndex[Path]:
        named = [(image.name, image) for image in self._files.images]
        return NameIndex(named + [(image.stem, image) for image in self._files.images])


def fill_in_splits(labelled_set: LabelledSet, split_of: dict[Path, str]) -> None:
    """Moves each sample that has no split yet to the one that a list gives it."""
    for sample in labelled_set.samples.pop(None, []):
        labelled_set.samples[split_of.get(path_of(sample))].append(sample)
