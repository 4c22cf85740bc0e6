"""Listing a folder of photos."""

import os
from pathlib import Path

from slimlab.core.files import OUTPUT_MARK

IMAGE_SUFFIXES = {".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".bmp", ".tif", ".tiff", ".webp"}
UNREAD_SUFFIXES = {".heic", ".heif", ".avif", ".dng", ".gif"}


def list_files(root: Path) -> list[Path]:
    """Every file below `root`, sorted, without hidden files, macOS's litter and slimlab's own output."""
    files: list[Path] = []
    visited = set(root.resolve().parents)
    for folder, subfolders, names in os.walk(root, followlinks=True):
        real, is_output = Path(folder).resolve(), OUTPUT_MARK in names and Path(folder) != root
        if is_output or real in visited:  # links can lead in circles
            subfolders.clear()
            continue
        visited.add(real)
        subfolders[:] = sorted(name for name in subfolders if not name.startswith((".", "__MACOSX")))
        files += [Path(folder, name) for name in names if not name.startswith(".")]
    return sorted(files, key=lambda file: file.parts)  # comparing paths themselves is many times slower


def with_suffix(files: list[Path], *suffixes: str) -> list[Path]:
    return [file for file in files if file.suffix.lower() in suffixes]
