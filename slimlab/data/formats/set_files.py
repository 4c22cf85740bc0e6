"""The files of a set, by their part in it."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from slimlab.core.text import folded
from slimlab.data.formats.class_lists import is_class_list
from slimlab.data.formats.split_lists import find_lists
from slimlab.data.formats.yolo_config import Config
from slimlab.data.formats.yolo_pairs import label_stem, mirror_folders
from slimlab.data.listing import IMAGE_SUFFIXES, Listing, list_folder, with_suffix


@dataclass
class SetFiles:
    root: Path
    listing: Listing
    archive_folder: Path | None = None  # if the set was unpacked; nothing outside it is read
    is_named_by_file: bool = False  # the user chose one config or label file
    configs_above: list[Config] = field(default_factory=list)  # of the set that `root` is a part of
    used: set[Path] = field(default_factory=set)  # beside the photos; what is not used gets listed

    def add(self, listing: Listing) -> None:
        if listing.files or listing.broken_links or listing.skipped:
            self.listing.extend(listing)
            for name in (
                "images",
                "image_stems",
                "text_files",
                "_not_sidecars",
                "class_lists",
                "split_lists",
            ):
                self.__dict__.pop(name, None)

    def add_source(self, source: Path) -> None:
        """Takes in what a config names for a split, which may lie outside of the listed folders."""
        self.used.add(source)
        if source.is_dir() and not any(str(image).startswith(f"{source}{os.sep}") for image in self.images):
            for folder in (source, *mirror_folders(source)):
                self.add(list_folder(folder))

    def is_sidecar(self, file: Path) -> bool:
        """A file that is named like an image labels that image, or holds another tool's notes on it."""
        return folded(label_stem(file)) in self.image_stems

    @cached_property
    def images(self) -> list[Path]:
        return with_suffix(self.listing.files, *IMAGE_SUFFIXES)

    @cached_property
    def image_stems(self) -> set[str]:
        return {folded(image.name.rpartition(".")[0]) for image in self.images}

    @cached_property
    def text_files(self) -> list[Path]:
        """With broken links, so that a photo whose labels are out of reach is not taken for background."""
        return with_suffix(self.listing.files + self.listing.broken_links, ".txt")

    @cached_property
    def _not_sidecars(self) -> list[Path]:
        return [file for file in self.listing.files if not self.is_sidecar(file)]

    @cached_property
    def class_lists(self) -> list[Path]:
        usual = [
            file
            for file in self.listing.files
            if file.name.lower() == "classes.txt" and self.is_sidecar(file)
        ]
        return [file for file in self._not_sidecars + usual if is_class_list(file)]

    @cached_property
    def split_lists(self) -> list[tuple[str, Path]]:
        return find_lists(with_suffix(self._not_sidecars, ".txt"), self.image_stems)
