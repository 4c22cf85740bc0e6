"""CVAT's XML 1.1: one file, with an `<image>` for each photo or a `<track>` for each object of a video."""

from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from slimlab.data.formats.cvat_video import Shapes, shapes_by_frame
from slimlab.data.formats.finder import ImageFinder
from slimlab.data.formats.geometry import box_outline, ellipse_outline
from slimlab.data.formats.labelled_photo import LabelledPhoto, stated_size
from slimlab.data.formats.labels import Label, LabelledSet
from slimlab.data.formats.pixel_labels import add_photos, order_corners
from slimlab.data.formats.split_names import split_named, split_of_file, split_of_folder
from slimlab.data.formats.xml_text import place_of
from slimlab.data.photos import Photo
from slimlab.data.problems import Place

ROOT_TAG = "annotations"
_AREA_SHAPES = ("box", "polygon", "ellipse", "mask")
_AREA_LABEL_TYPES = ("any", "rectangle", "bbox", "polygon", "ellipse", "mask")


def read_cvat(labelled_set: LabelledSet, finder: ImageFinder, documents: dict[Path, Element]) -> None:
    class_ids = labelled_set.name_classes(_class_names(list(documents.values())))
    entries = []
    for path, document in documents.items():
        entries += _photos(labelled_set, finder, path, document, class_ids)
        if document.find("track") is not None:
            with labelled_set.attempt(Place(path)):
                entries += _frames(labelled_set, finder, path, document, class_ids)
    order_corners(labelled_set, entries)
    add_photos(labelled_set, entries)


def _class_names(documents: list[Element]) -> list[str]:
    """The labels in the order declared, without those that are for tags, points and lines."""
    declared = []
    shapes: Shapes = []
    for document in documents:
        for label in document.iterfind(".//labels/label"):
            if (label.findtext("type") or "any") in _AREA_LABEL_TYPES:
                declared.append(label.findtext("name", ""))
        shapes += [(shape.get("label", ""), shape) for shape in document.iterfind("image/*")]
        for track in document.iterfind("track"):
            shapes += [(track.get("label", ""), shape) for shape in track]
    of_areas = [name for name, shape in shapes if shape.tag in _AREA_SHAPES]
    never_of_areas = {name for name, _ in shapes} - set(of_areas)
    return [name for name in declared + of_areas if name and name not in never_of_areas]


def _photos(
    labelled_set: LabelledSet, finder: ImageFinder, path: Path, document: Element, class_ids: dict[str, int]
) -> list[LabelledPhoto]:
    file_split = _split_of_export(finder, path, document)
    entries = []
    for listed in document.iterfind("image"):
        place = place_of(listed, path)
        subset = listed.get("subset", "")
        split = split_named(subset) or file_split
        with labelled_set.attempt(place):
            image = finder.claim(listed.get("name", ""), place, split, [f"images/{subset}", "images"])
            split = split or split_of_folder(image, finder.root)
            labels = _labels(
                labelled_set, path, [(shape.get("label", ""), shape) for shape in listed], class_ids
            )
            size = stated_size(listed.get("width"), listed.get("height"))
            entries.append(LabelledPhoto(place, split, Photo.open(image), labels, size))
    return entries


def _frames(
    labelled_set: LabelledSet, finder: ImageFinder, path: Path, document: Element, class_ids: dict[str, int]
) -> list[LabelledPhoto]:
    file_split = _split_of_export(finder, path, document)
    width = document.findtext("meta//original_size/width")
    height = document.findtext("meta//original_size/height")
    entries = []
    for image, shapes in shapes_by_frame(finder, path, document).items():
        place = Place(image)
        with labelled_set.attempt(place):
            photo = Photo.open(finder.take(image, Place(path)))
            split = file_split or split_of_folder(image, finder.root)
            labels = _labels(labelled_set, path, shapes, class_ids)
            entries.append(LabelledPhoto(place, split, photo, labels, stated_size(width, height)))
    return entries


def _split_of_export(finder: ImageFinder, path: Path, document: Element) -> str | None:
    subset = document.findtext("meta/task/subset") or document.findtext("meta/job/subset") or ""
    return split_of_file(path, finder.root) or split_named(subset)


def _labels(labelled_set: LabelledSet, path: Path, shapes: Shapes, class_ids: dict[str, int]) -> list[Label]:
    labels = []
    for name, shape in shapes:
        where = place_of(shape, path)
        if shape.tag in _AREA_SHAPES and name:
            try:
                labels.append(_label(labelled_set, where, shape, class_ids[name]))
            except (KeyError, ValueError):
                labelled_set.refuse(where, f"the <{shape.tag}> lacks numbers for its corners")
        elif shape.tag in _AREA_SHAPES:
            labelled_set.left_out("shapes without a class, left out", where)
        elif shape.tag == "tag":
            labelled_set.repaired("tags of whole images, left out", where)
        elif name in class_ids and shape.get("group_id", "0") == "0":
            labelled_set.left_out("shapes that are no box or polygon, left out", where)
        else:
            labelled_set.repaired("shapes that are no box or polygon, left out", where)
    return labels


def _label(labelled_set: LabelledSet, where: Place, shape: Element, class_id: int) -> Label:
    def numbers(*keys: str) -> list[float]:
        return [float(shape.attrib[key]) for key in keys]

    degrees = float(shape.get("rotation", 0))
    if shape.tag == "polygon":
        points = [point.split(",") for point in shape.attrib["points"].split(";")]
        return labelled_set.bounding(where, class_id, np.array(points, float).reshape(-1, 2))
    if shape.tag == "ellipse":
        x, y, x_radius, y_radius = numbers("cx", "cy", "rx", "ry")
        return labelled_set.bounding(where, class_id, ellipse_outline((x, y), (x_radius, y_radius), degrees))
    if shape.tag == "mask":
        x, y, width, height = numbers("left", "top", "width", "height")
        return Label(where, class_id, (x, y, x + width, y + height))
    x1, y1, x2, y2 = numbers("xtl", "ytl", "xbr", "ybr")
    if not degrees:
        return Label(where, class_id, (x1, y1, x2, y2))
    centre = (x1 + x2) / 2, (y1 + y2) / 2
    return labelled_set.bounding(where, class_id, box_outline((x1, y1, x2, y2), degrees, centre))
