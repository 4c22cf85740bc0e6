"""Sorting every file of a folder into photos, videos and what is passed over."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from slimlab.core.files import OUTPUT_MARK
from slimlab.core.output_record import OutputRecord
from slimlab.data.listing import IMAGE_SUFFIXES, UNREAD_SUFFIXES, list_files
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
    unreadable: list[str] = field(default_factory=list)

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
    listed = list_files(source)
    records: dict[Path, OutputRecord] = {}
    for file in listed:
        if file.parent not in records:
            records[file.parent] = OutputRecord(file.parent)
        if file.parent != source and records[file.parent].writers_of(file.name):
            media.pass_over(file, "slimlab's own output")
        else:
            _sort(file, media)
    _account_for_the_rest(set(listed), media)
    return media


def _sort(file: Path, media: Media) -> None:
    suffix = file.suffix.lower()
    if file.is_fifo():
        media.pass_over(file, "not a file")
    elif suffix in PHOTO_SUFFIXES:
        media.photos.append(file)
    elif suffix in VIDEO_SUFFIXES:
        media.videos.append(file)
    else:
        media.pass_over(file, "not named as a photo or video that slimlab reads")


def _account_for_the_rest(listed: set[Path], media: Media) -> None:
    def unopened(error: OSError) -> None:
        media.pass_over(Path(error.filename), "could not be read")
        media.unreadable.append(f"{error.filename}: {error.strerror}")

    entered = {folder for parent in {file.parent for file in listed} for folder in (parent, *parent.parents)}
    for place, subfolders, names in os.walk(media.root, onerror=unopened, followlinks=True):
        folder = Path(place)
        for name in sorted(names):
            if folder / name not in listed:
                _sort_unlisted(folder / name, media)
        to_enter = []
        for subfolder in sorted(folder / name for name in subfolders):
            if subfolder in entered:
                to_enter.append(subfolder.name)
            elif _is_hidden(subfolder):
                media.pass_over(subfolder, "hidden")
            elif subfolder.is_symlink():
                media.pass_over(subfolder, "a link to a folder with no further files")
            else:
                to_enter.append(subfolder.name)
        subfolders[:] = to_enter


def _sort_unlisted(file: Path, media: Media) -> None:
    if _is_hidden(file):
        media.pass_over(file, "hidden")
        return
    folders = [folder for folder in file.parents if folder.is_relative_to(media.root)]
    if OutputRecord(file.parent).writers_of(file.name):
        media.pass_over(file, "slimlab's own output")
    elif any((folder / OUTPUT_MARK).exists() for folder in folders):
        media.pass_over(file, f"in a folder marked as slimlab's output; delete its {OUTPUT_MARK} to read it")
    else:
        media.pass_over(file, "read already by way of a link")


def _is_hidden(path: Path) -> bool:
    return path.name.startswith((".", "__MACOSX"))
