"""Pascal VOC and labelImg: an XML file an image, with corners in pixels."""

from os.path import commonpath
from pathlib import Path, PureWindowsPath
from xml.etree.ElementTree import Element

from slimlab.core.errors import InputError
from slimlab.core.files import read_text
from slimlab.core.text import NameIndex, folded
from slimlab.data.formats.labels import Label, Reading
from slimlab.data.formats.split_names import split_named, split_of_folder
from slimlab.data.formats.xml_text import place_of
from slimlab.data.listing import IMAGE_SUFFIXES, with_suffix
from slimlab.data.problems import Place

ROOT_TAG = "annotation"


def read_voc(reading: Reading, root: Path, files: list[Path], documents: dict[Path, Element]) -> None:
    names = (_class_name(item) for document in documents.values() for item in document.findall("object"))
    class_ids = reading.name_classes(sorted(filter(None, names), key=folded))

    images = with_suffix(files, *IMAGE_SUFFIXES)
    by_stem = NameIndex((image.stem, image) for image in images)
    annotation_of: dict[Path, Path] = {}
    for path, document in documents.items():
        with reading.attempt(Place(path)):
            # The XML's own name comes first: <filename> goes stale when files are renamed.
            stated = PureWindowsPath((document.findtext("filename") or "").strip())
            if not (candidates := by_stem.find(path.stem) or by_stem.find(stated.stem)):
                raise InputError(f"{path}: there is no image called '{path.stem}' under {root}")
            image = _closest(candidates, path, stated.name)
            if annotation_of.setdefault(image, path) != path:
                raise InputError(f"{path}: {annotation_of[image]} also labels {image}; remove one of them")
            if stated.name and stated.name != image.name:
                reading.repaired("label files that state another file name, which is ignored", path)

    listed = _image_sets(files, by_stem)
    for image in images:
        labels, stated_wh = [], (0.0, 0.0)
        if source := annotation_of.get(image):
            labels = _labels(reading, documents[source], source, class_ids)
            stated_wh = _stated_size(documents[source])
        elif any(part.startswith("Segmentation") for part in image.relative_to(root).parts):
            continue
        else:
            reading.repaired("images without a label file, used as background", image)
        with reading.attempt(Place(image)):
            split = listed.get(image) or split_of_folder(image, root)
            reading.add(split, reading.open_photo(image, stated_wh), labels)


def _closest(images: list[Path], annotation: Path, stated_name: str) -> Path:
    """Among images of one name, the annotation's own shares the most folders with it."""
    if len(images) == 1:
        return images[0]

    def kinship(image: Path) -> tuple[int, int, bool]:
        shared = (
            len(Path(commonpath([image, annotation])).parts),
            len(set(image.parts) & set(annotation.parts)),
        )
        return *shared, image.name == stated_name

    best, second, *_ = sorted(images, key=kinship, reverse=True)
    if kinship(best) == kinship(second):
        raise InputError(f"{annotation}: it could label {best} or {second}; rename one of them")
    return best


def _class_name(item: Element) -> str:
    return (item.findtext("name") or "").strip()


def _stated_size(document: Element) -> tuple[float, float]:
    try:
        return float(document.findtext("size/width", "")), float(document.findtext("size/height", ""))
    except ValueError:
        return 0, 0


def _labels(reading: Reading, document: Element, path: Path, class_ids: dict[str, int]) -> list[Label]:
    labels = []
    for item in document.findall("object"):
        with reading.attempt(where := place_of(item, path)):
            if not _class_name(item):
                raise InputError(f"{where}: an <object> has no <name>")
            try:
                box = [float(item.findtext(f"bndbox/{key}", "")) for key in ("xmin", "ymin", "xmax", "ymax")]
            except ValueError:
                raise InputError(f"{where}: <bndbox> needs numbers in xmin, ymin, xmax and ymax") from None
            difficult = item.findtext("difficult", "").strip().lower() in ("1", "true")
            labels.append(Label(where, class_ids[_class_name(item)], box, difficult))
    return labels


def _image_sets(files: list[Path], by_stem: NameIndex[Path]) -> dict[Path, str]:
    """Each image's split by ImageSets/Main. Where lists overlap, training wins, so that nothing leaks."""
    lists = {
        file.stem.lower(): file
        for file in with_suffix(files, ".txt")
        if "imagesets" in (file.parent.name.lower(), file.parent.parent.name.lower())
        and file.parent.name.lower() in ("main", "imagesets")
    }
    splits: dict[Path, str] = {}
    for name in ("train", "val", "valid", "validation", "trainval", "test"):
        for line in read_text(lists[name]).splitlines() if name in lists else ():
            entry = PureWindowsPath(line.strip())
            for image in by_stem.find(entry.stem if entry.suffix.lower() in IMAGE_SUFFIXES else entry.name):
                splits.setdefault(image, split_named(name) or "train")
    return splits
