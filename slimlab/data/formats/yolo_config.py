"""The file that describes a YOLO set: Ultralytics' data.yaml, or Darknet's obj.data."""

import os
import re
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path, PureWindowsPath
from typing import Any

from slimlab.core.errors import InputError
from slimlab.core.files import read_text
from slimlab.core.yaml_text import MAX_BYTES, read_yaml_mapping
from slimlab.data.formats.sniffing import head
from slimlab.data.formats.split_names import split_named
from slimlab.data.listing import IMAGE_SUFFIXES, children, exists, with_suffix

CONFIG_SUFFIXES = ".yaml", ".yml", ".data"
_USUAL_STEMS = "data", "dataset", "obj"
_SPLIT_KEYS = "train", "val", "valid", "validation", "test"


@dataclass(frozen=True)
class Config:
    path: Path
    content: dict[str, Any]  # under keys in lower case
    inside: Path | None = None  # an unpacked archive, out of which no entry may lead

    @classmethod
    def read(cls, path: Path, inside: Path | None = None) -> "Config":
        if path.suffix.lower() == ".data":
            lines = (line.partition("=") for line in read_text(path, MAX_BYTES).splitlines())
            pairs = [
                (key, value.strip()) for key, _, value in lines if not key.lstrip().startswith(("#", ";"))
            ]
        else:
            pairs = list(read_yaml_mapping(path, literal=True).items())
        content: dict[str, Any] = {}
        for key, value in pairs:
            if value and content.setdefault(str(key).strip().lower(), value) != value:
                raise InputError(f"{path}: '{key}' is given twice; remove one")
        return cls(path, content, inside)

    @property
    def is_darknet(self) -> bool:
        return self.path.suffix.lower() == ".data"

    @property
    def class_count(self) -> int | None:
        key = "classes" if self.is_darknet else "nc"
        stated = str(self.content.get(key, "")).partition("#")[0].strip()
        if stated and not re.fullmatch(r"[0-9]{1,4}", stated):
            raise InputError(f"{self.path}: '{key}' must be the number of classes")
        return int(stated) if stated else None

    @property
    def keypoint_values(self) -> int | None:
        """How many values follow each box as keypoints. None if the file does not say."""
        shape = self.content.get("kpt_shape")
        if shape is None:
            return 0 if self.content.get("task") in ("segment", "obb") else None
        match re.findall(r"[0-9]{1,4}", str(shape)):
            case [points, ("2" | "3") as values]:
                return int(points) * int(values)
        raise InputError(
            f"{self.path}: 'kpt_shape' must be like [17, 3]: the keypoints, and 2 or 3 values each"
        )

    def entries(self) -> list[tuple[str, str]]:
        """The key and the text of each folder, list or image that is named for a split."""
        entries = []
        for key, value in self.content.items():
            if split_named(key):
                entries += [(key, str(entry)) for entry in (value if isinstance(value, list) else [value])]
        return entries

    def sources(self) -> list[tuple[str, Path]]:
        """The split and the place of each entry."""
        self._refuse_mistyped_keys()
        sources = []
        for key, entry in self.entries():
            source = self.locate(entry)
            if source:
                sources.append((str(split_named(key)), source))
            elif not self.lacks_roboflow_test() or key != "test":
                raise InputError(f"{self.path}: '{key}' names '{entry}', which does not exist")
        return sources

    def lacks_roboflow_test(self) -> bool:
        """Roboflow names a test folder even where it exports none."""
        is_named = self.content.get("test") == "../test/images"
        return is_named and self.locate("../test/images") is None

    def bases(self) -> list[Path]:
        """The folders that a relative path may start from, the likeliest first."""
        folder = self.path.parent
        if "path" not in self.content:
            return [folder]
        stated = PureWindowsPath(str(self.content["path"]))
        candidates = [
            folder / stated.as_posix(),
            folder / "datasets" / stated.name,
            folder / stated.name,
            folder,
        ]
        candidates.append(folder.parent / "datasets" / stated.name)  # where Ultralytics downloads to
        return [base for base in dict.fromkeys(map(_tidied, candidates)) if self._exists(base)]

    def locate(self, entry: str) -> Path | None:
        """Finds `entry` also when it starts with `../` (Roboflow), `data/`, or another machine's folders."""
        stated = PureWindowsPath(entry.strip())  # which takes both kinds of slash
        folder = self.path.parent
        text = os.path.expanduser(stated.as_posix())  # noqa: PTH111 (Path raises for an unknown user)
        candidates = [base / text for base in self.bases()]
        if stated.parts[:1] == ("..",):
            # Roboflow's `../` means the set's own folder, and a neighbouring set's must not stand in for it.
            is_roboflow = self.content.get("train") == "../train/images" and self._exists(folder / "train")
            own = folder.joinpath(*stated.parts[1:])
            candidates = [own] if is_roboflow else [own, *candidates]
        for candidate in map(_tidied, candidates):
            if self._exists(candidate):
                return candidate
        for start in range(len(stated.parts)):
            for base in self.bases():
                candidate = _tidied(base.joinpath(*stated.parts[start:]))
                if start and self._exists(candidate) and _may_drop(stated, start, candidate, base):
                    return candidate
        from_darknets_folder = _tidied(folder.parent / text)  # with obj.data in its cfg/
        return from_darknets_folder if self.is_darknet and self._exists(from_darknets_folder) else None

    def _exists(self, path: Path) -> bool:
        may_read = self.inside is None or path.is_relative_to(self.inside)
        return may_read and exists(path)

    def _refuse_mistyped_keys(self) -> None:
        for key, value in self.content.items():
            close = get_close_matches(key, _SPLIT_KEYS, n=1, cutoff=0.75)
            if close and not split_named(key) and isinstance(value, str) and self.locate(value):
                raise InputError(f"{self.path}: unknown key '{key}'; did you mean '{close[0]}'?")


def _tidied(path: Path) -> Path:
    return Path(os.path.normpath(path))


def _may_drop(stated: PureWindowsPath, count: int, found: Path, base: Path) -> bool:
    """Whether an entry's first folders are a prefix. In a mistyped `tset/images`, the first one is not."""
    if stated.parts[count - 1] in (base.name, "data") or found.is_file():
        return True
    if any(map(split_named, stated.parts[count:])):
        return True
    holds_splits = any(split_named(child.name) for child in children(found) if child.is_dir())
    return bool(stated.anchor) and not holds_splits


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
