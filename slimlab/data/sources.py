"""Opens a labelled set, recognising its format from the path."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from slimlab.core.errors import InputError, suggest
from slimlab.core.files import read_json, read_text
from slimlab.core.split_rule import SplitRule
from slimlab.core.text import folded
from slimlab.data import cvat, voc
from slimlab.data.coco import is_coco, read_coco
from slimlab.data.dataset import Dataset
from slimlab.data.finder import ImageFinder
from slimlab.data.label_studio import is_label_studio, read_label_studio
from slimlab.data.labels import Reading
from slimlab.data.photos import IMAGE_SUFFIXES, UNREAD_SUFFIXES, list_files, with_suffix
from slimlab.data.problems import Place, summarise
from slimlab.data.scattered import STYLES, draw_scattered
from slimlab.data.splits import complete_splits
from slimlab.data.sugarcane import draw_sugarcane
from slimlab.data.xml_text import read_xml
from slimlab.data.yolo import read_yolo

BUILTIN_PREFIX = "builtin:"
_BUILTIN: dict[str, Callable[[], Dataset]] = {
    "builtin:sugarcane": draw_sugarcane,
    **{f"builtin:{style}": partial(draw_scattered, style) for style in STYLES},
}
_YAML = (".yaml", ".yml")


def open_dataset(source: str | Path, rule: SplitRule | None = None, lenient: bool = False) -> Dataset:
    """`source` is a folder, a data.yaml, a file that labels many images, or `builtin:<name>`.

    With `lenient`, a bad row or image is left out and listed among the problems, in place of raising.
    """
    if (name := str(source)).startswith(BUILTIN_PREFIX):
        if name not in _BUILTIN:
            raise InputError(f"unknown built-in data '{name}'; {suggest(name, _BUILTIN)}")
        return _BUILTIN[name]()
    path = Path(source).expanduser().resolve()
    if not path.exists():
        raise InputError(f"{source}: no such file or folder")
    root, reading = data_root(path), Reading(lenient)
    _read(reading, path, root)
    errors = [problem for problem in reading.problems if problem.severity == "error"]
    if not errors and not any(len(s.class_ids) for samples in reading.samples.values() for s in samples):
        found = "; ".join(["", *summarise(reading.problems)])
        raise InputError(
            f"{source}: found no labelled images (YOLO text, Pascal VOC XML or COCO JSON){found}"
        )
    splits, notes = complete_splits(reading.samples, rule or SplitRule())
    notes = summarise(problem for problem in reading.problems if problem.severity != "error") + notes
    return Dataset(root.name, reading.classes, splits, notes=notes, problems=reading.problems)


def data_root(path: Path) -> Path:
    """The folder that holds a set's images."""
    root = path if path.is_dir() else path.parent
    return root.parent if path.is_file() and root.name.lower() == "annotations" else root


def _read(reading: Reading, path: Path, root: Path) -> None:
    if path.is_file() and path.suffix.lower() in _YAML:
        return read_yolo(reading, root, path)
    files = list_files(root)
    for file in with_suffix(files, *UNREAD_SUFFIXES):
        reading.repaired("images of a kind that is not read, left out; convert them to JPEG", file)
    if path.is_file():
        if not _read_listing(reading, root, files, [path]):
            raise InputError(
                f"{path}: name the set's folder, its data.yaml, or a COCO, CVAT or Label Studio file"
            )
        return None

    configs = [file for file in with_suffix(files, *_YAML) if file.parent == root]
    if named := [file for file in configs if file.stem.lower() in ("data", "dataset")]:
        return read_yolo(reading, root, named[0], files)
    stems = {folded(image.stem) for image in with_suffix(files, *IMAGE_SUFFIXES)}
    # A file named like an image labels that image, or is another tool's sidecar.
    listings = [file for file in with_suffix(files, ".json") if folded(file.stem) not in stems]
    listings += [file for file in with_suffix(files, ".xml") if file.stem.lower().startswith(cvat.ROOT_TAG)]
    if _read_listing(reading, root, files, listings):
        return None
    xml_count, text_count = (
        sum(folded(file.stem) in stems for file in with_suffix(files, suffix)) for suffix in (".xml", ".txt")
    )
    if xml_count < text_count:
        others = [file for file in configs if _names_classes(file)]
        return read_yolo(reading, root, others[0] if len(others) == 1 else None, files)
    documents = {}
    for file in with_suffix(files, ".xml"):
        with reading.attempt(Place(file)):
            documents[file] = read_xml(file)
    return voc.read_voc(
        reading, root, files, {f: doc for f, doc in documents.items() if doc.tag == voc.ROOT_TAG}
    )


def _read_listing(reading: Reading, root: Path, files: list[Path], listings: list[Path]) -> bool:
    """Reads those of `listings` that label many images. Returns whether there were any."""
    contents = {path: read_json(path) for path in with_suffix(listings, ".json")}
    trees = {path: read_xml(path) for path in with_suffix(listings, ".xml")}
    finder = ImageFinder(root, files if listings else [])
    if found := {path: content for path, content in contents.items() if is_coco(content)}:
        read_coco(reading, finder, found)
    elif found := {path: content for path, content in contents.items() if is_label_studio(content)}:
        read_label_studio(reading, finder, found)
    elif found := {path: tree for path, tree in trees.items() if tree.tag == cvat.ROOT_TAG}:
        cvat.read_cvat(reading, finder, found)
    for image in finder.unclaimed() if found else ():
        reading.repaired("images that no label file lists, left out", image)
    return bool(found)


def _names_classes(path: Path) -> bool:
    return any(line.startswith("names:") for line in read_text(path).splitlines())
