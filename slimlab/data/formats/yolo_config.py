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
from slimlab.data.formats.split_names import split_named
from slimlab.data.listing import children, exists

CONFIG_SUFFIXES = ".yaml", ".yml", ".data"
_CONFIG_FOLDERS = "cfg", "config", "configs", "data"
_MAX_PREFIX_FOLDERS = 64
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
        is_roboflow = self.content.get("train") == "../train/images" and self._exists(folder / "train")
        if stated.parts[:1] == ("..",):
            # Roboflow's `../` means the set's own folder, and a neighbouring set's must not stand in for it.
            own = folder.joinpath(*stated.parts[1:])
            candidates = [own] if is_roboflow else [own, *candidates]
        found = self._first_existing(candidates) or self._without_prefix(stated)
        if found is None and folder.name in _CONFIG_FOLDERS and not is_roboflow:
            return self._first_existing([folder.parent / text])  # from where the training was started
        return found

    def _first_existing(self, candidates: list[Path]) -> Path | None:
        return next(filter(self._exists, map(_tidied, candidates)), None)

    def _without_prefix(self, stated: PureWindowsPath) -> Path | None:
        for count in range(1, min(len(stated.parts), _MAX_PREFIX_FOLDERS)):
            for base in self.bases():
                candidate = _tidied(base.joinpath(*stated.parts[count:]))
                if self._exists(candidate) and _may_drop(stated, count, candidate, base):
                    return candidate
        return None

    def _exists(self, path: Path) -> bool:
        may_read = self.inside is None or path.is_relative_to(self.inside)
        return may_read and exists(path)

    def _refuse_mistyped_keys(self) -> None:
        for key, value in self.content.items():
            close = get_close_matches(key, _SPLIT_KEYS, n=1, cutoff=0.65)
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
