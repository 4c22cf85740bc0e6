"""Sorting every file of a folder into photos, videos and what is passed over."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from slimlab.data.listing import IMAGE_SUFFIXES, UNREAD_SUFFIXES, is_hidden, list_folder
from slimlab.data.video import VIDEO_SUFFIXES

PHOTO_SUFFIXES = IMAGE_SUFFIXES | UNREAD_SUFFIXES  # Pillow reads some of the latter, or says why it cannot


@dataclass(frozen=True)
class PassedOver:
    file: str  # relative to the source's folder; a whole folder ends in a slash
    reason: str


@dataclass
class Media:
    root: Path
    photos: list[Path] = field(default_factory=list)
    videos: list[Path] = field(default_factory=list)
    passed_over: list[PassedOver] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)  # a message for each folder that cannot be opened

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def pass_over(self, path: Path, reason: str) -> None:
        name = self.name_of(path)
        self.passed_over.append(PassedOver(f"{name}/" if os.path.isdir(path) else name, reason))  # noqa: PTH112


def find_media(source: Path) -> Media:
    """`source` is a file or a folder."""
    if not source.is_dir():
        media = Media(source.parent)
        _sort(source, media)
        return media
    media = Media(source)
    listing = list_folder(source)
    for file in listing.files + listing.broken_links:
        _sort(file, media)
    for reason, path in listing.skipped:
        media.pass_over(path, reason.removesuffix(", passed over"))
        if path.is_dir() and not os.access(path, os.R_OK):
            media.unreadable.append(f"{path}: this folder cannot be read")
    _list_hidden({path for _, path in listing.skipped}, media)
    return media


def _sort(file: Path, media: Media) -> None:
    suffix = file.suffix.lower()
    if suffix in PHOTO_SUFFIXES:
        media.photos.append(file)
    elif suffix in VIDEO_SUFFIXES:
        media.videos.append(file)
    else:
        media.pass_over(file, "not named as a photo or video that slimlab reads")


def _list_hidden(skipped: set[Path], media: Media) -> None:
    for place, subfolders, names in os.walk(media.root, followlinks=True):
        folder = Path(place)
        for name in sorted(filter(is_hidden, names + subfolders)):
            media.pass_over(folder / name, "hidden, or the system's")
        subfolders[:] = sorted(
            name for name in subfolders if not is_hidden(name) and folder / name not in skipped
        )
