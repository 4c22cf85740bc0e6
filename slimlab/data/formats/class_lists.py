"""The names behind YOLO's class numbers: from a config, or from lists like classes.txt."""

import re
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from slimlab.core.errors import InputError
from slimlab.core.files import read_json, read_text
from slimlab.core.text import folded, tidy
from slimlab.data.formats.sniffing import first_lines, head, is_paperwork
from slimlab.data.formats.yolo_config import Config
from slimlab.data.formats.yolo_rows import MAX_CLASSES, split_row
from slimlab.data.listing import IMAGE_SUFFIXES

_LIST_WORD = re.compile("class|label|names|categor|notes")
_LIST_STEM = re.compile(
    r"[\W_]*(?:obj|yolo)?[\W_]*(?:class(?:es)?|labels?|names|categories)[\W_]*(?:names?|list|map)?"
)
_NUMBERED = re.compile(r"([0-9]+)\s*[:,;\s]\s*(\S.*)")
_MAX_LIST_BYTES = 2**20


class ClassList(NamedTuple):
    path: Path
    names: list[str]

    def agrees_with(self, other: "ClassList") -> bool:
        """labelImg adds to its list as classes come up, so one may be the start of the other."""
        return all(
            folded(ours) == folded(theirs) for ours, theirs in zip(self.names, other.names, strict=False)
        )


def is_class_list(file: Path) -> bool:
    name = file.name.lower()
    if not _LIST_WORD.search(name):  # which spares 100,000 label files the rest
        return False
    if name == "notes.json":  # Label Studio's
        return '"categories"' in head(file)
    if name.endswith((".names", ".labels", ".names.txt")):
        return True
    stem, _, suffix = name.partition(".")
    if suffix not in ("", "txt", "json") or not _LIST_STEM.fullmatch(stem):
        return False
    if suffix == "json":
        return bool(re.match(r'\s*(\[\s*"|\{\s*"0"\s*:\s*")', head(file)))
    return not any(map(_is_row_or_path, first_lines(file)))


def could_name_classes(file: Path, class_count: int) -> bool:
    """Whether a file that is no known class list looks like one, by its name or by its lines."""
    suffix = file.suffix.lower()
    if is_paperwork(file) or suffix not in ("", ".txt", ".csv", ".json", ".pbtxt", ".yaml", ".yml", ".list"):
        return False
    lines = first_lines(file)
    if not lines or any(map(_is_row_or_path, lines)):
        return False
    if re.search("class|label.?map|names|categor", file.stem.lower()):
        return True
    if suffix != ".txt" or re.search("notes?|todo|log|requirements", file.stem.lower()):
        return False
    return len(lines) >= class_count and all(re.fullmatch(r"[\w-]+( [\w-]+){0,2}", line) for line in lines)


def _is_row_or_path(line: str) -> bool:
    numbers = [word for word in split_row(line) if re.fullmatch(r"[-+.\deE]+", word)]
    return len(numbers) >= 4 or line.lower().endswith(tuple(IMAGE_SUFFIXES))


def read_class_list(path: Path) -> ClassList:
    if path.suffix.lower() == ".json":
        content = read_json(path)
        if isinstance(content, dict) and isinstance(content.get("categories"), list):
            categories = [item for item in content["categories"] if isinstance(item, dict)]
            content = {item.get("id"): item.get("name") for item in categories}
        return _checked(path, content)
    lines = [line.strip() for line in read_text(path, _MAX_LIST_BYTES).splitlines() if line.strip()]
    numbered = [match for match in map(_NUMBERED.fullmatch, lines) if match]
    if [match[1] for match in numbered] == [str(number) for number in range(len(lines))]:
        lines = [match[2] for match in numbered]
    return _checked(path, lines)


def names_in(config: Config) -> ClassList | None:
    """The list that a config holds or points to."""
    names = config.content.get("names")
    if names is None:
        return None
    if not isinstance(names, str):
        return _checked(config.path, names)
    file = config.locate(names)
    if file and file.is_file():
        return read_class_list(file)
    if config.is_darknet:
        return None
    raise InputError(f"{config.path}: 'names' must be a list, like [node, bud]")


def _checked(path: Path, names: Any) -> ClassList:
    if isinstance(names, dict):
        by_id = {str(key): name for key, name in names.items()}
        ids = [str(number) for number in range(len(by_id))]
        if set(by_id) != set(ids):
            raise InputError(f"{path}: the ids under 'names' must count up from 0 without gaps")
        names = [by_id[class_id] for class_id in ids]
    if not isinstance(names, list) or len(names) > MAX_CLASSES:
        raise InputError(f"{path}: expected a list of at most {MAX_CLASSES:,} class names")
    if None in names:
        raise InputError(f"{path}: class {names.index(None)} has no name")
    names = [tidy(str(name)) for name in names]
    for name, count in Counter(names).items():
        if count > 1:
            raise InputError(f"{path}: two classes are called '{name}'; rename one")
    return ClassList(path, names)
