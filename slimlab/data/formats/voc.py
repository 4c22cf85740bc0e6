"""Pascal VOC and labelImg: an XML file an image, with corners in pixels."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element

from slimlab.core.errors import InputError
from slimlab.core.text import folded
from slimlab.data.formats.labelled_photo import LabelledPhoto, stated_size
from slimlab.data.formats.labels import Label, LabelledSet
from slimlab.data.formats.pixel_labels import add_photos, order_corners
from slimlab.data.formats.sidecars import pair_with_images
from slimlab.data.formats.split_names import split_of_folder
from slimlab.data.formats.voc_lists import read_image_sets
from slimlab.data.formats.xml_text import place_of
from slimlab.data.listing import IMAGE_SUFFIXES, with_suffix
from slimlab.data.photos import Photo
from slimlab.data.problems import Place

ROOT_TAG = "annotation"
_DRAWING_FOLDERS = ("SegmentationClass", "SegmentationObject", "AnnotationsVisualization")


def read_voc(
    labelled_set: LabelledSet, root: Path, files: list[Path], documents: dict[Path, Element]
) -> None:
    """An image among `files` that no document labels is background."""
    names = (_class_name(item) for document in documents.values() for item in document.findall("object"))
    class_ids = labelled_set.name_classes(sorted(filter(None, names), key=folded))

    images = _without_drawings(labelled_set, root, with_suffix(files, *IMAGE_SUFFIXES))
    stated_paths = {path: document.findtext("filename", "") for path, document in documents.items()}
    label_file_of = pair_with_images(labelled_set, root, images, stated_paths)
    listed_split = read_image_sets(labelled_set, files, images)

    entries = []
    for image in images:
        path = label_file_of.get(image)
        split = (
            listed_split.get(image) or split_of_folder(image, root) or split_of_folder(path or image, root)
        )
        with labelled_set.attempt(Place(image)):
            entry = LabelledPhoto(Place(path or image), split, Photo.open(image), [])
            if path:
                document = documents[path]
                entry.labels = _labels(labelled_set, document, path, class_ids)
                entry.stated_wh = stated_size(
                    document.findtext("size/width"), document.findtext("size/height")
                )
            else:
                labelled_set.repaired("images without a label file, used as background", image)
            entries.append(entry)
    order_corners(labelled_set, entries)
    _count_from_zero(entries, documents)
    add_photos(labelled_set, entries)


def _without_drawings(labelled_set: LabelledSet, root: Path, images: list[Path]) -> list[Path]:
    photos = []
    for image in images:
        folders = image.parts[len(root.parts) : -1]
        if any(folder.startswith(_DRAWING_FOLDERS) for folder in folders):
            labelled_set.repaired("masks and drawings of the labels, left out", image)
        else:
            photos.append(image)
    return photos


def _class_name(item: Element) -> str:
    return item.findtext("name", "").strip()


def _labels(
    labelled_set: LabelledSet, document: Element, path: Path, class_ids: dict[str, int]
) -> list[Label]:
    labels = []
    for item in document.findall("object"):
        where = place_of(item, path)
        with labelled_set.attempt(where):
            if not _class_name(item):
                raise InputError(f"{where}: an <object> has no <name>")
            try:
                box = [float(item.findtext(f"bndbox/{key}", "")) for key in ("xmin", "ymin", "xmax", "ymax")]
            except ValueError:
                raise InputError(f"{where}: <bndbox> needs numbers in xmin, ymin, xmax and ymax") from None
            difficult = item.findtext("difficult", "").strip().lower() in ("1", "true")
            labels.append(Label(where, class_ids[_class_name(item)], box, difficult))
    return labels


def _count_from_zero(entries: list[LabelledPhoto], documents: dict[Path, Element]) -> None:
    """labelImg, CVAT and LabelMe count from 0. Two sources that name themselves in their files do not.

    The VOC challenge gives a box's first and last pixel, counted from 1. Roboflow adds 1 to every corner.
    Scripts copy both headers, so the corners have to agree.
    """
    challenge = []
    roboflow = []
    for entry in entries:
        if entry.labels:
            database = documents[Path(entry.place.file)].findtext("source/database", "").strip()
            if re.fullmatch(r"The VOC20\d\d Database", database):
                challenge.append(entry)
            elif database.startswith("roboflow."):
                roboflow.append(entry)
    if _could_count_from_one(challenge):
        _shift(challenge, near_px=-1, far_px=0)
    if _could_count_from_one(roboflow) and any(map(_ends_one_past_the_frame, roboflow)):
        _shift(roboflow, near_px=-1, far_px=-1)


def _could_count_from_one(entries: list[LabelledPhoto]) -> bool:
    return all(min(label.box_xyxy) >= 1 for entry in entries for label in entry.labels)


def _ends_one_past_the_frame(entry: LabelledPhoto) -> bool:
    width, height = entry.frame_wh
    return any(label.box_xyxy[2] == width + 1 or label.box_xyxy[3] == height + 1 for label in entry.labels)


def _shift(entries: list[LabelledPhoto], near_px: int, far_px: int) -> None:
    for entry in entries:
        for index, label in enumerate(entry.labels):
            x1, y1, x2, y2 = label.box_xyxy
            box = x1 + near_px, y1 + near_px, x2 + far_px, y2 + far_px
            entry.labels[index] = label._replace(box_xyxy=box)
