"""YOLO text labels: a file an image, a row a box, `class x y width height` as shares of the image."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import Any

from slimlab.core.errors import InputError
from slimlab.core.files import read_text
from slimlab.core.text import folded, tidy
from slimlab.core.yaml_text import read_yaml_mapping
from slimlab.data.labels import Label, Reading
from slimlab.data.photos import IMAGE_SUFFIXES, Photo, list_files, with_suffix
from slimlab.data.splits import split_named, split_of_folder

MAX_CLASSES = 10_000
_SLACK = 0.5  # how far outside 0..1 a share may lie before the row must be in another unit


def read_yolo(root: Path, config_path: Path | None, files: list[Path] | None = None) -> Reading:
    """Without `files`, `root` is listed only if the data.yaml leaves classes or images unnamed."""
    listing = cache(lambda: files or list_files(root))
    config = read_yaml_mapping(config_path) if config_path else {}
    reading = Reading(list(map(tidy, _class_names(config, config_path, listing))))
    if twice := [name for name, count in Counter(reading.classes).items() if count > 1]:
        raise InputError(f"{config_path or root}: two classes are called '{twice[0]}'; rename one")
    images = _listed_images(config, config_path) if config_path else []
    images = images or [(split_of_folder(f, root), f) for f in with_suffix(listing(), *IMAGE_SUFFIXES)]
    label_files = _LabelFiles()
    highest = -1
    for split, image in images:
        photo, label_path = Photo.open(image), label_files.of(image)
        if label_path is None:
            reading.repaired("images without a label file, used as background", image)
        labels = _read_rows(label_path, photo, reading.classes) if label_path else []
        highest = max([highest, *(label.class_id for label in labels)])
        reading.add(split, photo, labels)
    for path in label_files.unused():
        reading.repaired("label files without an image, left out", path)
    reading.classes = reading.classes or [str(index) for index in range(highest + 1)]
    return reading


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
    for key in ("train", "val", "valid", "test"):
        entries = config.get(key) or []
        for entry in entries if isinstance(entries, list) else [entries]:
            source = _locate(str(entry), config_path.parent, str(config.get("path") or ""))
            if source is None and key == "test":  # Roboflow names it even where it exports none
                continue
            if source is None:
                raise InputError(f"{config_path}: '{key}' names '{entry}', which does not exist")
            # An image named twice (often `val: images/train`) keeps its first split, so that none leaks.
            fresh = [image for image in _images_in(source) if image.resolve() not in seen]
            seen.update(image.resolve() for image in fresh)
            images += [(split_named(key), image) for image in fresh]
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
        self._by_folder: dict[Path, dict[str, Path]] = {}
        self._used: set[Path | None] = set()

    def of(self, image: Path) -> Path | None:
        if image.parent not in self._by_folder:
            self._by_folder[image.parent] = {
                folded(file.stem): file
                for folder in self._folders(image.parent)
                if folder.is_dir()
                for file in with_suffix(list(folder.iterdir()), ".txt")
            }
        found = self._by_folder[image.parent].get(folded(image.stem))
        self._used.add(found)
        return found

    def unused(self) -> list[Path]:
        """Label files whose image is missing, or of a kind that is not read."""
        seen = {file for files in self._by_folder.values() for file in files.values()}
        return sorted(f for f in seen - self._used if folded(f.stem) != "classes" and not split_named(f.stem))

    @staticmethod
    def _folders(image_folder: Path) -> list[Path]:
        for folder in (image_folder, *image_folder.parents):
            if folder.name.lower() in ("images", "jpegimages"):
                twins = [path for path in folder.parent.iterdir() if path.name.lower() == "labels"]
                return [image_folder, *(twin / image_folder.relative_to(folder) for twin in twins)]
        return [image_folder, image_folder / "labels"]


def _read_rows(path: Path, photo: Photo, classes: list[str]) -> list[Label]:
    labels = []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        where = f"{path} line {number}"
        if not (words := line.partition("#")[0].split()):
            continue
        try:
            class_id, *shares = map(float, words)
        except ValueError:
            raise InputError(
                f"{where}: expected numbers between spaces, found '{line.strip():.60}'"
            ) from None
        if not class_id.is_integer() or not 0 <= class_id < MAX_CLASSES:
            raise InputError(f"{where}: '{words[0]}' is not a class number")
        if classes and class_id >= len(classes):
            raise InputError(
                f"{where}: class {class_id:.0f}, but the set names {len(classes)}, counted from 0"
            )
        if not all(-_SLACK <= share <= 1 + _SLACK for share in shares):
            raise InputError(f"{where}: coordinates must be shares of the image (0 to 1), not pixels")
        x1, y1, x2, y2 = _corners(shares, where)
        box = x1 * photo.width, y1 * photo.height, x2 * photo.width, y2 * photo.height
        labels.append(Label(where, int(class_id), box))
    return labels


def _corners(shares: list[float], where: str) -> tuple[float, float, float, float]:
    if len(shares) == 4:
        x, y, width, height = shares
        return x - width / 2, y - height / 2, x + width / 2, y + height / 2
    if len(shares) >= 6 and len(shares) % 2 == 0:
        xs, ys = shares[::2], shares[1::2]
        return min(xs), min(ys), max(xs), max(ys)
    raise InputError(f"{where}: {len(shares) + 1} values, but a row is 'class x y width height' or a polygon")
