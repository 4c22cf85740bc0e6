"""Finds the image that a label file names, when the folders have moved since."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

from slimlab.core.errors import InputError
from slimlab.core.text import NameIndex, folded
from slimlab.data.formats.split_names import split_of_folder
from slimlab.data.listing import IMAGE_SUFFIXES, with_suffix
from slimlab.data.problems import Place

Folders = tuple[str, ...]


class ImageFinder:
    def __init__(self, root: Path, files: list[Path]) -> None:
        self.root = root
        self.images = with_suffix(files, *IMAGE_SUFFIXES)
        self.by_name = NameIndex((image.name, image) for image in self.images)
        self._by_stem = NameIndex((image.stem, image) for image in self.images)
        self._namesakes: dict[str, dict[Folders, list[Path]]] = {}
        self._listed_in: dict[Path, Place] = {}

    def claim(self, name: str, place: Place, split: str | None, within: Sequence[str] = ()) -> Path:
        """The one image that `name` means. No other entry can have it afterwards.

        `name` may lack its suffix. `within` has the folders that the format's names are relative to.
        """
        stated = PureWindowsPath(name)
        candidates = self._with_most_folders_of([stated, *(folder / stated for folder in within)])
        if len(candidates) > 1:
            in_split = [image for image in candidates if split_of_folder(image, self.root) == split]
            candidates = in_split or candidates
        if len(candidates) > 1:
            candidates = _nearest(candidates, Path(place.file))
        if len(candidates) != 1:
            raise InputError(
                f"{place}: '{stated.as_posix()}' matches {len(candidates)} images under {self.root}"
            )
        return self.take(candidates[0], place)

    def take(self, image: Path, place: Place) -> Path:
        """Claims an image that the reader has found by itself."""
        if image in self._listed_in:
            other = self._listed_in[image]
            raise InputError(f"{place}: {image} is also listed in {other}; list each image once")
        self._listed_in[image] = place
        return image

    def unclaimed(self) -> list[Path]:
        return [image for image in self.images if image not in self._listed_in]

    def _with_most_folders_of(self, spellings: list[PureWindowsPath]) -> list[Path]:
        """Of the images with the spellings' name, those whose paths end most like one of them."""
        name = spellings[0].name
        if name not in self._namesakes:
            images = self.by_name.find(name) or self._by_stem.find(name)
            if len(images) < 2:
                return images
            self._namesakes[name] = defaultdict(list)
            for image in images:
                for ending in _endings(image.parent.parts):
                    self._namesakes[name][ending].append(image)
        by_ending = self._namesakes[name]
        endings = [ending for stated in spellings for ending in _endings(stated.parent.parts)]
        return by_ending[max((ending for ending in endings if ending in by_ending), key=len)]


def _endings(folders: Folders) -> list[Folders]:
    """All the folders, then all but the first, and so on down to none."""
    names = tuple(map(folded, folders))
    return [names[start:] for start in range(len(names) + 1)]


def _nearest(images: list[Path], label_file: Path) -> list[Path]:
    """Those in the label file's folder or, failing that, in the closest folder above it that has any."""
    for folder in label_file.parents:
        depth = len(folder.parts)
        inside = [image for image in images if image.parts[:depth] == folder.parts]
        if inside:
            return inside
    return images
