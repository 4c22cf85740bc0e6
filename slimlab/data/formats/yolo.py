"""YOLO text labels: a file an image, a row a box, `class x y width height` as shares of the image."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np

from slimlab.core.errors import InputError
from slimlab.core.files import read_text
from slimlab.core.text import NameIndex, folded, tidy
from slimlab.core.yaml_text import read_yaml_mapping
from slimlab.data.formats.labels import Label, Reading
from slimlab.data.formats.split_names import split_named, split_of_folder
from slimlab.data.listing import IMAGE_SUFFIXES, list_files, with_suffix
from slimlab.data.photos import Photo
from slimlab.data.problems import Place

MAX_CLASSES = 10_000
_SLACK = 0.5  # how far outside 0..1 a share may lie before the row must be in another unit


def read_yolo(
    reading: Reading, root: Path, config_path: Path | None, files: list[Path] | None = None
) -> None:
    """Without `files`, `root` is listed only if the data.yaml leaves classes or images unnamed."""
    listing = cache(lambda: files or list_files(root))
    config = read_yaml_mapping(config_path, literal=True) if config_path else {}
    reading.classes = list(map(tidy, _class_names(config, config_path, listing)))
    if twice := [name for name, count in Counter(reading.classes).items() if count > 1]:
        raise InputError(f"{config_path or root}: two classes are called '{twice[0]}'; rename one")
    images = _listed_images(config, config_path) if config_path else []
    images = images or [(split_of_folder(f, root), f) for f in with_suffix(listing(), *IMAGE_SUFFIXES)]
    label_files = _LabelFiles()
    highest = -1
    for split, image in images:
        with reading.attempt(Place(image)):
            label_path, photo = label_files.of(image), Photo.open(image)
            if label_path is None:
                reading.repaired("images without a label file, used as background", image)
            labels = _read_rows(reading, label_path, photo) if label_path else []
            highest = max([highest, *(label.class_id for label in labels)])
            reading.add(split, photo, labels)
    for path in label_files.unused():
        reading.repaired("label files without an image, left out", path)
    reading.classes = reading.classes or [str(index) for index in range(highest + 1)]


def _class_names(
    config: dict[str, Any], config_path: Path | None, listing: Callable[[], list[Path]]
) -> list[str]:
    match config.get("names"):
        case list(names):
            return [str(name) for name in names]
        case dict(names):
            by_id = {str(key): str(name) for key, name in names.items()}
            if set(by_id) != set(map(str, range(len(by_id)))):
                raise InputError(f"{config_path}: the ids under 'names' must count up from 0 without gaps")
            return [by_id[str(index)] for index in range(len(by_id))]
        case None:
            files = listing()
            lists = [f for f in files if f.name.lower() == "classes.txt" or f.suffix.lower() == ".names"]
            lines = read_text(lists[0]).splitlines() if lists else []
            return [line.strip() for line in lines if line.strip()]
    raise InputError(f"{config_path}: 'names' must be a list, like [node, bud]")


def _listed_images(config: dict[str, Any], config_path: Path) -> list[tuple[str | None, Path]]:
    """The images that a data.yaml's `train`, `val` and `test` name, as folders or as lists in text files."""
    images: list[tuple[str | None, Path]] = []
    seen: set[Path] = set()
    real_folder = cache(Path.resolve)
    for key in ("train", "val", "valid", "test"):
        entries = config.get(key) or []
        for entry in entries if isinstance(entries, list) else [entries]:
            source = _locate(str(entry), config_path.parent, str(config.get("path") or ""))
            if source is None and key == "test":  # Roboflow names it even where it exports none
                continue
            if source is None:
                raise InputError(f"{config_path}: '{key}' names '{entry}', which does not exist")
            # An image named twice (often `val: images/train`) keeps its first split, so that none leaks.
            for image in _images_in(source):
                if (
                    real := image.resolve() if image.is_symlink() else real_folder(image.parent) / image.name
                ) not in seen:
                    seen.add(real)
                    images.append((split_named(key), image))
    return images


def _images_in(source: Path) -> list[Path]:
    if source.is_dir():
        return with_suffix(list_files(source), *IMAGE_SUFFIXES)
    images = []
    for number, line in enumerate(read_text(source).splitlines(), 1):
        if line.strip():
            image = _locate(line.strip(), source.parent)
            if image is None:
                raise InputError(f"{source} line {number}: '{line.strip()}' does not exist")
            images.append(image)
    return images


def _locate(entry: str, folder: Path, base: str = "") -> Path | None:
    """Finds `entry` also when it starts with `../` (Roboflow) or with another machine's folders."""
    stated = PureWindowsPath(entry)  # which takes both kinds of slash
    candidates = [folder / base / stated.as_posix(), folder / stated.as_posix()]
    if stated.anchor:
        candidates += [folder.joinpath(*stated.parts[start:]) for start in range(1, len(stated.parts))]
    elif stated.parts[:1] == ("..",):  # first, so that a neighbouring set's folder does not win
        candidates.insert(0, folder.joinpath(*stated.parts[1:]))
    return next(filter(Path.exists, candidates), None)


class _LabelFiles:
    """Finds an image's label file under `labels/` in place of `images/`, or beside the image."""

    def __init__(self) -> None:
        self._by_folder: dict[Path, NameIndex[Path]] = {}
        self._seen: set[Path] = set()
        self._used: dict[Path, Path] = {}

    def of(self, image: Path) -> Path | None:
        if image.parent not in self._by_folder:
            folders = filter(Path.is_dir, self._folders(image.parent))
            files = [file for folder in folders for file in with_suffix(list(folder.iterdir()), ".txt")]
            self._by_folder[image.parent] = NameIndex((file.stem, file) for file in files)
            self._seen.update(files)
        if not (found := self._by_folder[image.parent].find(image.stem)):
            return None
        own = found[-1]  # the one under labels/ comes last, and counts
        if len(found) > 1 and found[-2].parent == own.parent:
            raise InputError(f"{image}: both {found[-2]} and {own} could label it; remove one of them")
        if (other := self._used.setdefault(own, image)) != image:
            raise InputError(f"{image}: {own} could label it or {other.name}; rename one of them")
        return own

    def unused(self) -> list[Path]:
        """Label files whose image is missing, or of a kind that is not read."""
        left = (file for file in self._seen - self._used.keys() if not file.name.startswith("."))
        return sorted(file for file in left if folded(file.stem) != "classes" and not split_named(file.stem))

    @staticmethod
    def _folders(image_folder: Path) -> list[Path]:
        for folder in (image_folder, *image_folder.parents):
            if folder.name.lower() in ("images", "jpegimages"):
                twins = [path for path in folder.parent.iterdir() if path.name.lower() == "labels"]
                return [image_folder, *(twin / image_folder.relative_to(folder) for twin in twins)]
        return [image_folder, image_folder / "labels"]


def _read_rows(reading: Reading, path: Path, photo: Photo) -> list[Label]:
    labels = []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if words := line.partition("#")[0].split():
            with reading.attempt(where := Place(path, number)):
                labels.append(_label(reading, words, photo, where))
    return labels


def _label(reading: Reading, words: list[str], photo: Photo, where: Place) -> Label:
    try:
        class_id, *shares = map(float, words)
    except ValueError:
        raise InputError(f"{where}: expected numbers between spaces, found '{' '.join(words):.60}'") from None
    if not class_id.is_integer() or not 0 <= class_id < MAX_CLASSES:
        raise InputError(f"{where}: '{words[0]}' is not a class number")
    if 0 < (known := len(reading.classes)) <= class_id:
        raise InputError(f"{where}: class {class_id:.0f}, but the set names {known}, counted from 0")
    if not all(-_SLACK <= share <= 1 + _SLACK for share in shares):
        raise InputError(f"{where}: coordinates must be shares of the image (0 to 1), not pixels")
    if len(shares) == 4:
        x, y, width, height = shares
        x1, y1, x2, y2 = x - width / 2, y - height / 2, x + width / 2, y + height / 2
        box = x1 * photo.width, y1 * photo.height, x2 * photo.width, y2 * photo.height
        return Label(where, int(class_id), box)
    if len(shares) >= 6 and len(shares) % 2 == 0:
        return reading.bounding(
            where, int(class_id), np.reshape(shares, (-1, 2)) * (photo.width, photo.height)
        )
    raise InputError(f"{where}: {len(shares) + 1} values, but a row is 'class x y width height' or a polygon")
