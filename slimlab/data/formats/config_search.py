"""Finds the data.yaml or obj.data among a set's files."""

import re
from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.data.formats.sniffing import head
from slimlab.data.formats.yolo_config import CONFIG_SUFFIXES, Config
from slimlab.data.listing import IMAGE_SUFFIXES, with_suffix

_USUAL_STEMS = "data", "dataset", "obj"


def is_config(file: Path) -> bool:
    """Recipes, model descriptions and training logs are YAML too."""
    if file.suffix.lower() == ".data":
        return bool(re.search(r"(?im)^\s*(names|train|classes)\s*=", head(file)))
    if file.stem.lower() in _USUAL_STEMS:
        return True
    keys = set(re.findall(r"(?m)^(\w+)\s*:", head(file).lower()))
    return "names" in keys or {"nc", "train"} <= keys


def find_configs(files: list[Path], inside: Path | None) -> list[Config]:
    """The outermost file of each set among `files`: a folder can hold several exports side by side."""
    by_folder: dict[Path, list[Path]] = {}
    for file in sorted(with_suffix(files, *CONFIG_SUFFIXES), key=lambda file: len(file.parts)):
        if not any(folder in by_folder for folder in file.parent.parents) and is_config(file):
            by_folder.setdefault(file.parent, []).append(file)
    if len(by_folder) > 1:
        image_folders = {image.parent for image in with_suffix(files, *IMAGE_SUFFIXES)}
        with_images = image_folders.union(*(folder.parents for folder in image_folders))
        by_folder = {
            folder: paths for folder, paths in by_folder.items() if folder in with_images
        } or by_folder
    return [_one_of(paths, inside) for paths in by_folder.values()]


def _one_of(paths: list[Path], inside: Path | None) -> Config:
    def rank(path: Path) -> tuple[bool, bool]:
        return path.stem.lower() not in _USUAL_STEMS, path.suffix.lower() == ".data"

    best = min(map(rank, paths))
    first, *others = (Config.read(path, inside) for path in paths if rank(path) == best)
    for other in others:
        same_names = other.content.get("names") == first.content.get("names")
        if not same_names or other.entries() != first.entries():
            raise InputError(
                f"{first.path} and {other.path.name} describe the set differently; name one of them"
            )
    return first
