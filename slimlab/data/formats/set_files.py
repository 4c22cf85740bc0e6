"""The files of a set, by their part in it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from slimlab.core.text import folded
from slimlab.data.formats.class_lists import is_class_list
from slimlab.data.formats.sniffing import first_lines
from slimlab.data.formats.split_names import mentions_split, split_named, split_of_path
from slimlab.data.formats.yolo_config import Config
from slimlab.data.formats.yolo_pairs import mirror_folders
from slimlab.data.listing import IMAGE_SUFFIXES, UNREAD_SUFFIXES, Listing, by_folder, list_folder, with_suffix

PHOTO_SUFFIXES = (*IMAGE_SUFFIXES, *UNREAD_SUFFIXES)
_OTHER_VOC_TASKS = "Segmentation", "Layout", "Action"  # whose lists lie beside those of ImageSets/Main


def without_image_suffix(stem: str) -> str:
    """Some tools call the label file of `a.jpg` `a.jpg.txt`."""
    return stem.rpartition(".")[0] if stem.endswith(PHOTO_SUFFIXES) else stem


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
            for name, member in vars(SetFiles).items():
                if isinstance(member, cached_property):
                    self.__dict__.pop(name, None)

    def add_image_folders(self, folders: Iterable[Path]) -> None:
        """Takes in those of `folders` that lie outside of what is listed so far, with their labels."""
        more = Listing()
        for folder in folders:
            if folder not in self.images_below:
                for part in map(list_folder, (folder, *mirror_folders(folder))):
                    more.files += part.files
                    more.broken_links += part.broken_links
                    more.skipped += part.skipped
        self.add(more)

    def is_sidecar(self, file: Path) -> bool:
        """A file that is named like an image labels that image, or holds another tool's notes on it."""
        stem = folded(file.name.rpartition(".")[0])
        return stem in self.image_stems or without_image_suffix(stem) in self.image_stems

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
    def images_below(self) -> dict[Path, list[Path]]:
        below: dict[Path, list[Path]] = defaultdict(list)
        for folder, images in by_folder(self.images).items():
            for above in (folder, *folder.parents):
                below[above] += images
        return dict(below)

    @cached_property
    def class_lists(self) -> list[Path]:
        return [file for file in self.listing.files if is_class_list(file)]

    @cached_property
    def split_lists(self) -> list[tuple[str, Path]]:
        """Files like train.txt, with their splits."""
        lists = []
        for file in self.text_files:
            if not mentions_split(file.name):
                continue
            is_sidecar = self.is_sidecar(file)
            if is_sidecar and not split_named(file.name[:-4]):
                continue
            split = split_of_path(file)
            if split is None or file.parent.name in _OTHER_VOC_TASKS:
                continue
            lines = [line.strip('"').casefold() for line in first_lines(file)]
            is_empty_list = not lines and not is_sidecar
            if is_empty_list or any(
                line.endswith(PHOTO_SUFFIXES) or line in self.image_stems for line in lines
            ):
                lists.append((split, file))
        return lists
