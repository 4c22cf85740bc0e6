"""Finds each image's YOLO label file."""

import filecmp
import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from slimlab.core.text import NameIndex
from slimlab.data.formats.split_names import split_of_folder
from slimlab.data.listing import IMAGE_SUFFIXES, children, with_suffix

IMAGE_FOLDERS = "images", "jpegimages"
_RESULT_FOLDERS = "runs", "predict", "preds", "detection-results"  # what a model wrote labels nothing


def label_stem(file: Path) -> str:
    """'a' for `a.txt`, and for `a.jpg.txt`."""
    stem = file.name.rpartition(".")[0]
    inner, _, suffix = stem.rpartition(".")
    return inner if inner and f".{suffix.lower()}" in IMAGE_SUFFIXES else stem


def mirror_folders(image_folder: Path, names: Iterable[str] = ("labels",)) -> list[Path]:
    """The folders that lie like `image_folder`, but under one of `names` in place of `images`."""
    for folder in (image_folder, *image_folder.parents):
        if folder.name.lower() in IMAGE_FOLDERS:
            mirrors = [path for path in children(folder.parent) if path.name.lower() in names]
            for part in image_folder.relative_to(folder).parts:
                mirrors = [inner for mirror in mirrors for inner in _subfolders_called(mirror, part)]
            return [mirror for mirror in mirrors if mirror.is_dir()]
    return [folder for folder in [image_folder / "labels"] if folder.is_dir()]


def _subfolders_called(folder: Path, name: str) -> list[Path]:
    if (folder / name).is_dir():
        return [folder / name]
    return [path for path in children(folder) if path.name.lower() == name.lower()]


def _by_folder(files: list[Path]) -> dict[str, list[Path]]:
    folders = defaultdict(list)
    for file in files:
        folders[str(file).rpartition(os.sep)[0]].append(file)
    return folders


class Pairs:
    """A label file lies under `labels/` in place of `images/`, beside its image, or in another folder."""

    def __init__(self, root: Path, images: list[Path], label_files: list[Path]) -> None:
        self.label_of: dict[Path, Path] = {}
        self.conflicts: dict[Path, str] = {}  # by image
        self._root = root
        self._image_of: dict[Path, Path] = {}

        files_in = _by_folder(label_files)
        spare_folders = dict(files_in)
        for folder, own_images in _by_folder(images).items():
            files = list(files_in.get(folder, []))
            spare_folders.pop(folder, None)
            for mirror in mirror_folders(Path(folder)):
                files += files_in.get(str(mirror)) or with_suffix(children(mirror), ".txt")
                spare_folders.pop(str(mirror), None)
            index = NameIndex((label_stem(file), file) for file in files)
            for image in own_images:
                self._pair_usual(image, index.find(image.stem))
        if spare_folders:
            unpaired = [
                image for image in images if image not in self.label_of and image not in self.conflicts
            ]
            self._pair_apart(unpaired, list(spare_folders.values()))

    def _pair_usual(self, image: Path, found: list[Path]) -> None:
        if len(found) > 1:
            found = [file for file in found if file.stem == image.name] or found
        if not found:
            return
        own = found[-1]  # the one under labels/ comes last, and counts
        if len(found) > 1 and found[-2].parent == own.parent:
            self.conflicts[image] = f"both {found[-2]} and {own} could label it; remove one of them"
        else:
            self._pair(image, own)

    def _pair(self, image: Path, file: Path) -> None:
        other = self._image_of.setdefault(file, image)
        if other is image:
            self.label_of[image] = file
        else:
            self.conflicts[image] = f"{file} could label it or {other.name}; rename one of them"

    def _pair_apart(self, images: list[Path], folders: list[list[Path]]) -> None:
        """Among images of its name, a label file goes to the one whose path is most like its own."""
        by_stem = NameIndex((image.stem, image) for image in images)
        for files in folders:
            if self._holds_results(files[0]):
                continue
            split = split_of_folder(files[0], self._root)
            words = {part.lower() for part in files[0].parent.parts}
            matches = {}
            for file in files:
                candidates = self._closest(by_stem.find(label_stem(file)), split, words)
                if candidates:
                    matches[file] = candidates
            if 2 * len(matches) < len(files):  # the few names that match do so by chance
                continue
            for file, candidates in matches.items():
                for image in candidates:
                    self._pair_once(image, file)

    def _pair_once(self, image: Path, file: Path) -> None:
        earlier = self.label_of.get(image)
        if earlier is None:
            self._pair(image, file)
        elif not earlier.exists() or not file.exists() or not filecmp.cmp(earlier, file, shallow=False):
            self.conflicts[image] = f"both {earlier} and {file} could label it; remove one of them"

    def _closest(self, images: list[Path], split: str | None, words: set[str]) -> list[Path]:
        if split:
            same_split = [image for image in images if split_of_folder(image, self._root) == split]
            images = same_split or [image for image in images if split_of_folder(image, self._root) is None]
        if len(images) < 2:
            return images
        shared = {image: len(words & {part.lower() for part in image.parts}) for image in images}
        most = max(shared.values())
        return [image for image in images if shared[image] == most]

    def _holds_results(self, file: Path) -> bool:
        parts = file.relative_to(self._root).parts[:-1] if file.is_relative_to(self._root) else ()
        return any(part.lower().startswith(_RESULT_FOLDERS) for part in parts)
