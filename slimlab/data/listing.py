"""Listing a folder of photos."""

import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from slimlab.core.files import OUTPUT_MARK
from slimlab.core.output_record import OutputRecord

IMAGE_SUFFIXES = {".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".bmp", ".tif", ".tiff", ".webp"}
UNREAD_SUFFIXES = {".heic", ".heif", ".avif", ".gif", ".jp2", ".jxl"}
UNREAD_SUFFIXES |= {".dng", ".arw", ".cr2", ".cr3", ".nef", ".orf", ".raf", ".rw2"}  # cameras' raw files
_LITTER = {"__MACOSX", "Thumbs.db", "desktop.ini"}


@dataclass
class Listing:
    """What lies below a folder, without hidden files and the litter of macOS and Windows."""

    files: list[Path] = field(default_factory=list)
    broken_links: list[Path] = field(default_factory=list)
    skipped: list[tuple[str, Path]] = field(default_factory=list)  # the reason, and the folder or file

    def extend(self, other: "Listing") -> None:
        self.files = list(dict.fromkeys(self.files + other.files))
        self.broken_links = list(dict.fromkeys(self.broken_links + other.broken_links))
        self.skipped = list(dict.fromkeys(self.skipped + other.skipped))


def list_folder(root: Path) -> Listing:
    """Files come sorted by their paths. Links to folders are followed, each to one folder only once."""
    listing = Listing()
    real_root = root.resolve()
    visited = {real_root, *real_root.parents}
    pending = [(root, entry) for entry in reversed(_entries(root, listing))]
    while pending:
        folder, entry = pending.pop()
        if is_hidden(entry.name):
            continue
        path = folder / entry.name
        if entry.is_symlink() and not exists(path):
            listing.broken_links.append(path)
        elif entry.is_file():
            listing.files.append(path)
        elif not entry.is_dir():
            listing.skipped.append(("pipes and devices, passed over", path))
        elif _is_second_visit(path, real_root, visited):
            listing.skipped.append(("links to folders that are read already, passed over", path))
        elif exists(path / OUTPUT_MARK):
            listing.skipped.append(("folders that slimlab wrote, passed over", path))
        else:
            entries = _without_own_output(path, _entries(path, listing), listing)
            pending += [(path, inner) for inner in reversed(entries)]
    return listing


def _without_own_output(
    folder: Path, entries: list[os.DirEntry[str]], listing: Listing
) -> list[os.DirEntry[str]]:
    """An annotated copy or a figure is no photo. What a user has put beside them is."""
    record = OutputRecord(folder)
    others = []
    for entry in entries:
        if record.writers_of(entry.name):
            listing.skipped.append(("files that slimlab wrote, passed over", folder / entry.name))
        else:
            others.append(entry)
    return others


def _is_second_visit(folder: Path, real_root: Path, visited: set[Path]) -> bool:
    real = folder.resolve()
    if real in visited:
        return True
    if folder.is_symlink() and real.is_relative_to(real_root):
        # With `images/latest` as a link to `images/train`, the folder is read under its own name.
        target = real.relative_to(real_root).parts
        is_same_branch = folder.parent.resolve().is_relative_to(real_root / target[0])
        if is_same_branch and not any(map(is_hidden, target)):
            return True
    visited.add(real)
    return False


def _entries(folder: Path, listing: Listing) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return sorted(entries, key=lambda entry: entry.name)
    except OSError as error:
        listing.skipped.append((f"folders that cannot be read ({error.strerror}), passed over", folder))
        return []


def exists(path: Path) -> bool:
    """Unlike `Path.exists`, this does not raise for a name that is too long or a folder that is closed."""
    return os.path.exists(path)  # noqa: PTH110


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name in _LITTER


def children(folder: Path) -> list[Path]:
    """The files and folders directly in `folder`, sorted. There are none if it cannot be read."""
    return [folder / entry.name for entry in _entries(folder, Listing()) if not is_hidden(entry.name)]


def list_files(root: Path) -> list[Path]:
    """The files below `root`, and then its broken links, so that reading one names the fault."""
    listing = list_folder(root)
    return listing.files + listing.broken_links


def folder_text(file: Path) -> str:
    """As a key, this is many times faster than `file.parent`."""
    return str(file).rpartition(os.sep)[0]


def by_folder(files: Iterable[Path]) -> dict[Path, list[Path]]:
    by_text = defaultdict(list)
    for file in files:
        by_text[folder_text(file)].append(file)
    return {own[0].parent: own for own in by_text.values()}


def with_suffix(files: Iterable[Path], *suffixes: str) -> list[Path]:
    return [file for file in files if str(file).lower().endswith(suffixes)]
