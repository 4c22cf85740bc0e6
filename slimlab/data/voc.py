"""Pascal VOC and labelImg: an XML file an image, with corners in pixels."""

from collections import defaultdict
from os.path import commonpath
from pathlib import Path, PureWindowsPath
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from slimlab.core.errors import InputError
from slimlab.core.files import read_bytes, read_text
from slimlab.core.text import folded
from slimlab.data.labels import Label, Reading
from slimlab.data.photos import IMAGE_SUFFIXES, with_suffix
from slimlab.data.splits import split_named, split_of_folder

MAX_XML_BYTES = 2**25


def read_voc(root: Path, files: list[Path]) -> Reading:
    documents = {path: _parse(path) for path in with_suffix(files, ".xml")}
    documents = {path: document for path, document in documents.items() if document.tag == "annotation"}
    names = [_class_name(item, path) for path, doc in documents.items() for item in doc.findall("object")]
    reading = Reading()
    class_ids = reading.name_classes(sorted(names, key=folded))

    images = with_suffix(files, *IMAGE_SUFFIXES)
    by_stem = defaultdict(list)
    for image in images:
        by_stem[folded(image.stem)].append(image)
    annotation_of: dict[Path, Path] = {}
    for path, document in documents.items():
        # The XML's own name comes first: <filename> goes stale when files are renamed.
        stated = PureWindowsPath((document.findtext("filename") or "").strip()).stem
        if not (candidates := by_stem.get(folded(path.stem)) or by_stem.get(folded(stated))):
            raise InputError(f"{path}: there is no image called '{path.stem}' under {root}")
        image = max(candidates, key=lambda candidate: _kinship(candidate, path))
        if annotation_of.setdefault(image, path) != path:
            raise InputError(f"{path}: {annotation_of[image]} also labels {image}; remove one of them")

    listed = _image_sets(files)
    for image in images:
        labels, stated_wh = [], (0.0, 0.0)
        if source := annotation_of.get(image):
            labels, stated_wh = _labels(documents[source], source, class_ids), _stated_size(documents[source])
        elif any(part.startswith("Segmentation") for part in image.relative_to(root).parts):
            continue
        else:
            reading.repaired("images without a label file, used as background", image)
        split = listed.get(folded(image.stem)) or split_of_folder(image, root)
        reading.add(split, reading.open_photo(image, stated_wh), labels)
    return reading


def _kinship(image: Path, annotation: Path) -> tuple[int, int]:
    """Among images of one name, the annotation's own shares the most folders with it."""
    return len(Path(commonpath([image, annotation])).parts), len(set(image.parts) & set(annotation.parts))


def _parse(path: Path) -> Element:
    try:
        return fromstring(read_bytes(path, MAX_XML_BYTES))
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(f"{path}: not valid XML: {error}") from None


def _class_name(item: Element, path: Path) -> str:
    if not (name := (item.findtext("name") or "").strip()):
        raise InputError(f"{path}: an <object> has no <name>")
    return name


def _stated_size(document: Element) -> tuple[float, float]:
    try:
        return float(document.findtext("size/width", "")), float(document.findtext("size/height", ""))
    except ValueError:
        return 0, 0


def _labels(document: Element, path: Path, class_ids: dict[str, int]) -> list[Label]:
    labels = []
    for number, item in enumerate(document.findall("object"), 1):
        where = f"{path} object {number}"
        try:
            box = [float(item.findtext(f"bndbox/{key}", "")) for key in ("xmin", "ymin", "xmax", "ymax")]
        except ValueError:
            raise InputError(f"{where}: <bndbox> needs numbers in xmin, ymin, xmax and ymax") from None
        difficult = item.findtext("difficult", "").strip().lower() in ("1", "true")
        labels.append(Label(where, class_ids[_class_name(item, path)], box, difficult))
    return labels


def _image_sets(files: list[Path]) -> dict[str, str]:
    """Each image's split by ImageSets/Main. Where lists overlap, training wins, so that nothing leaks."""
    lists = {
        file.stem.lower(): file
        for file in with_suffix(files, ".txt")
        if "imagesets" in (file.parent.name.lower(), file.parent.parent.name.lower())
        and file.parent.name.lower() in ("main", "imagesets")
    }
    splits: dict[str, str] = {}
    for name in ("train", "val", "valid", "trainval", "test"):
        for line in read_text(lists[name]).splitlines() if name in lists else ():
            entry = PureWindowsPath(line.strip())
            stem = entry.stem if entry.suffix.lower() in IMAGE_SUFFIXES else entry.name
            splits.setdefault(folded(stem), split_named(name) or "train")
    return splits
