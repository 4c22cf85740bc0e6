"""Recognises the format of a labelled set, and reads it."""

from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.core.files import read_json, read_text
from slimlab.core.text import folded
from slimlab.data.formats import cvat, voc
from slimlab.data.formats.coco import is_coco, read_coco
from slimlab.data.formats.finder import ImageFinder
from slimlab.data.formats.label_studio import is_label_studio, read_label_studio
from slimlab.data.formats.labels import Reading
from slimlab.data.formats.xml_text import read_xml
from slimlab.data.formats.yolo import read_yolo
from slimlab.data.listing import IMAGE_SUFFIXES, UNREAD_SUFFIXES, list_files, with_suffix
from slimlab.data.problems import Place, summarise

_YAML = (".yaml", ".yml")


def read_labels(source: str | Path, lenient: bool = False) -> tuple[str, Reading]:
    """The name of the set, and its photos under the splits that its files give."""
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
    return root.name, reading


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
