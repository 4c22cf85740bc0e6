"""Finds the image that a label file names, when the folders have moved since."""

from pathlib import Path, PureWindowsPath

from slimlab.core.errors import InputError
from slimlab.core.text import NameIndex
from slimlab.data.formats.split_names import split_of_folder
from slimlab.data.listing import IMAGE_SUFFIXES, with_suffix
from slimlab.data.problems import Place


class ImageFinder:
    def __init__(self, root: Path, files: list[Path]) -> None:
        self.root, self.images = root, with_suffix(files, *IMAGE_SUFFIXES)
        self.by_name = NameIndex((image.name, image) for image in self.images)
        self._listed_in: dict[Path, Place] = {}

    def claim(self, name: str, place: Place, split: str | None) -> Path:
        """The one image that `name` means. No other entry can have it afterwards."""
        stated = PureWindowsPath(name)
        candidates = self.by_name.find(stated.name)
        for fits in (
            lambda image: image.parts[-len(stated.parts) :] == stated.parts,
            lambda image: split_of_folder(image, self.root) == split,
            lambda image: image.is_relative_to(Path(place.file).parent),
        ):
            candidates = candidates if len(candidates) < 2 else list(filter(fits, candidates)) or candidates
        if len(candidates) != 1:
            raise InputError(
                f"{place}: '{stated.as_posix()}' matches {len(candidates)} images under {self.root}"
            )
        if (other := self._listed_in.setdefault(candidates[0], place)) is not place:
            raise InputError(f"{place}: {candidates[0]} is also listed in {other}; list each image once")
        return candidates[0]

    def unclaimed(self) -> list[Path]:
        return [image for image in self.images if image not in self._listed_in]
