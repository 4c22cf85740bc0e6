"""COCO JSON: a file a split, with `[x, y, width, height]` boxes in pixels."""

import math
import re
from collections import Counter
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from slimlab.core.errors import InputError
from slimlab.core.options import describe
from slimlab.data.formats.coco_schema import Annotation, Category, File, segmentation_outline
from slimlab.data.formats.finder import ImageFinder
from slimlab.data.formats.labelled_photo import LabelledPhoto, fit, stated_size
from slimlab.data.formats.labels import Label, LabelledSet
from slimlab.data.formats.pixel_labels import add_photos, is_normalised
from slimlab.data.formats.split_names import split_of_file, split_of_folder
from slimlab.data.photos import Photo
from slimlab.data.problems import Place

MAX_PAST_FRAME = 0.25  # of the boxes; as corners, about half of them would be
_OTHER_TASK = re.compile("(person_)?keypoints|captions|panoptic|stuff|labels|image_info")
_BACKGROUND_NAMES = ("_background_", "__background__")


def is_coco(content: Any) -> bool:
    return isinstance(content, dict) and {"images", "categories"} <= content.keys()


def read_coco(labelled_set: LabelledSet, finder: ImageFinder, contents: dict[Path, Any]) -> None:
    documents = {}
    for path in _detection_files(labelled_set, contents):
        try:
            documents[path] = File.model_validate(contents[path])
        except ValidationError as error:
            raise InputError(f"{path}: {describe(error)}") from None
    # Classes are matched by name, because each split's file may number them differently.
    categories = {path: _classes(labelled_set, path, document) for path, document in documents.items()}
    in_order = sorted((category for own in categories.values() for category in own), key=_number)
    ids_by_name = labelled_set.name_classes(category.name for category in in_order)

    entries = []
    for path, document in documents.items():
        class_ids = {category.id: ids_by_name[category.name] for category in categories[path]}
        own_entries = _entries(labelled_set, finder, path, document, class_ids)
        with labelled_set.attempt(Place(path)):
            _check_box_layout(path, own_entries)
            entries += own_entries
    add_photos(labelled_set, entries)


def _detection_files(labelled_set: LabelledSet, contents: dict[Path, Any]) -> list[Path]:
    """Without the files for COCO's other tasks, which list the same images again."""
    any_annotated = any("annotations" in content for content in contents.values())
    paths = []
    for path, content in contents.items():
        twin = path.with_name(_OTHER_TASK.sub("instances", path.name, count=1))
        if twin != path and twin in contents:
            labelled_set.repaired("COCO files for another task, passed over for the instances file", path)
        elif any_annotated and "annotations" not in content:
            labelled_set.repaired("COCO files without annotations, passed over", path)
        else:
            paths.append(path)
    return paths


def _classes(labelled_set: LabelledSet, path: Path, document: File) -> list[Category]:
    """Without the categories that are no class: Roboflow's parent of all the others, and background."""
    name_by_id: dict[str, str] = {}
    for category in document.categories:
        if name_by_id.setdefault(category.id, category.name) != category.name:
            raise InputError(f"{path}: two categories have the id {category.id}")
    used_ids = {item.category_id for item in document.annotations}
    child_counts = Counter(str(category.supercategory) for category in document.categories)
    classes = []
    for category in document.categories:
        is_parent = child_counts[category.name] > 0 and category.supercategory != category.name
        if category.id not in used_ids and (is_parent or category.name in _BACKGROUND_NAMES):
            labelled_set.repaired("parent or background categories without a box, which are no class", path)
        else:
            classes.append(category)
    return classes


def _number(category: Category) -> float:
    """Categories with text for an id keep the order of the file."""
    return float(category.id) if category.id.removeprefix("-").isdecimal() else math.inf


def _entries(
    labelled_set: LabelledSet, finder: ImageFinder, path: Path, document: File, class_ids: dict[str, int]
) -> list[LabelledPhoto]:
    labels: dict[str, list[Label]] = {image.id: [] for image in document.images}
    if len(labels) < len(document.images):
        raise InputError(f"{path}: two images have the same id")
    for number, item in enumerate(document.annotations, 1):
        where = Place(path, number, "annotation")
        if item.category_id not in class_ids:
            labelled_set.refuse(where, f"category {item.category_id} is not under 'categories'")
        elif item.image_id not in labels:
            labelled_set.refuse(where, f"image {item.image_id} is not under 'images'")
        else:
            labels[item.image_id] += _label(labelled_set, where, item, class_ids[item.category_id])

    file_split = split_of_file(path, finder.root)
    entries = []
    for number, listed in enumerate(document.images, 1):
        place = Place(path, number, "image")
        with labelled_set.attempt(place):
            image = finder.claim(listed.file_name, place, file_split)
            split = file_split or split_of_folder(image, finder.root)
            size = stated_size(listed.width, listed.height)
            entries.append(LabelledPhoto(place, split, Photo.open(image), labels[listed.id], size))
    return entries


def _label(labelled_set: LabelledSet, where: Place, item: Annotation, class_id: int) -> list[Label]:
    """The annotation's label, or nothing."""
    crowd = bool(item.iscrowd)
    if item.bbox and item.has_box:
        x, y, width, height = item.bbox
        return [Label(where, class_id, (x, y, x + width, y + height), crowd)]
    if not item.segmentation:
        labelled_set.left_out("annotations with neither 'bbox' nor 'segmentation', left out", where)
        return []
    outline = segmentation_outline(item.segmentation)
    if outline is None:
        labelled_set.refuse(
            where, "has no 'bbox', and its 'segmentation' is neither polygons nor a run-length mask"
        )
        return []
    return [labelled_set.bounding(where, class_id, outline)._replace(ignored=crowd)]


def _check_box_layout(path: Path, entries: list[LabelledPhoto]) -> None:
    """Stops at another format's boxes. Their four numbers have no names, so reading them would be a guess."""
    expected = "COCO's are [x, y, width, height] in pixels, from the top left corner"
    as_written = [(list(map(_as_written, entry.labels)), entry.frame_wh) for entry in entries]
    if any(is_normalised(labels) for labels, _ in as_written):
        raise InputError(f"{path}: has boxes that are normalised to between 0 and 1; {expected}")
    boxes = [label.box_xyxy for labels, _ in as_written for label in labels]
    could_be_corners = all(x1 <= x2 and y1 <= y2 for x1, y1, x2, y2 in boxes) and fit(as_written)
    if could_be_corners and not fit(((entry.labels, entry.frame_wh) for entry in entries), MAX_PAST_FRAME):
        raise InputError(f"{path}: its boxes fit the photos only as corners [x1, y1, x2, y2]; {expected}")


def _as_written(label: Label) -> Label:
    x1, y1, x2, y2 = label.box_xyxy
    return label._replace(box_xyxy=(x1, y1, x2 - x1, y2 - y1))
