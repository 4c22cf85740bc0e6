"""Finds each image's YOLO label file."""

import filecmp
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from slimlab.core.text import NameIndex, folded
from slimlab.data.formats.split_names import split_below
from slimlab.data.listing import by_folder, children, with_suffix

IMAGE_FOLDERS = "images", "jpegimages"
_RESULT_FOLDERS = "runs", "predict", "preds", "detection-results"  # what a model wrote labels nothing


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


class Pairs:
    """A label file lies under `labels/` in place of `images/`, beside its image, or in another folder."""

    def __init__(self, root: Path, images: list[Path], label_files: list[Path]) -> None:
        self.label_of: dict[Path, Path] = {}
        self.conflicts: dict[Path, str] = {}  # by image
        self._root = root
        self._image_of: dict[Path, Path] = {}

        files_in = by_folder(label_files)
        spare_folders = dict(files_in)
        for folder, own_images in by_folder(images).items():
            files = list(files_in.get(folder, []))
            spare_folders.pop(folder, None)
            for mirror in mirror_folders(folder):
                files += files_in.get(mirror) or with_suffix(children(mirror), ".txt")
                spare_folders.pop(mirror, None)
            index = NameIndex((file.stem, file) for file in files)
            for image in own_images:
                self._pair_usual(image, index.find(image.stem) or index.find(image.name))
        if spare_folders:
            unpaired = [
                image for image in images if image not in self.label_of and image not in self.conflicts
            ]
            self._pair_apart(unpaired, spare_folders)

    def _pair_usual(self, image: Path, found: list[Path]) -> None:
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

    def _pair_apart(self, images: list[Path], label_folders: dict[Path, list[Path]]) -> None:
        """Among images of its name, a label file goes to the one whose folder is most like its own."""
        image_folders = by_folder(images)
        namesakes: dict[str, dict[Path, list[Path]]] = defaultdict(dict)  # by stem and folder
        for folder, own_images in image_folders.items():
            for image in own_images:
                for stem in (image.stem, image.name):
                    namesakes[folded(stem)].setdefault(folder, []).append(image)

        for label_folder, files in label_folders.items():
            if self._holds_results(label_folder):
                continue
            likeness = self._likeness(label_folder, image_folders)
            likeliest = _highest(likeness, likeness)
            matches = {}
            for file in files:
                candidates = namesakes.get(folded(file.stem), {})
                folders = likeliest & candidates.keys() or _highest(candidates, likeness)
                if folders:
                    matches[file] = [image for folder in sorted(folders) for image in candidates[folder]]
            if 2 * len(matches) < len(files):  # the few names that match do so by chance
                continue
            for file, matching in matches.items():
                for image in matching:
                    self._pair_once(image, file)

    def _pair_once(self, image: Path, file: Path) -> None:
        earlier = self.label_of.get(image)
        if earlier is None:
            self._pair(image, file)
        elif not earlier.exists() or not file.exists() or not filecmp.cmp(earlier, file, shallow=False):
            self.conflicts[image] = f"both {earlier} and {file} could label it; remove one of them"

    def _likeness(self, label_folder: Path, image_folders: Iterable[Path]) -> dict[Path, tuple[bool, int]]:
        """Whether each folder has the same split, and how many names it shares. Other splits are absent."""
        split = split_below(label_folder, self._root)
        names = {part.lower() for part in label_folder.parts}
        likeness = {}
        for folder in image_folders:
            own_split = split_below(folder, self._root)
            if split is None or own_split in (None, split):
                shared = names.intersection(part.lower() for part in folder.parts)
                likeness[folder] = (split is not None and own_split == split), len(shared)
        return likeness

    def _holds_results(self, folder: Path) -> bool:
        parts = folder.relative_to(self._root).parts if folder.is_relative_to(self._root) else ()
        return any(part.lower().startswith(_RESULT_FOLDERS) for part in parts)


def _highest(folders: Iterable[Path], likeness: dict[Path, tuple[bool, int]]) -> set[Path]:
    possible = [folder for folder in folders if folder in likeness]
    best = max((likeness[folder] for folder in possible), default=None)
    return {folder for folder in possible if likeness[folder] == best}
