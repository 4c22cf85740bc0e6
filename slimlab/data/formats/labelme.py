"""LabelMe and X-AnyLabeling: a JSON file an image, with shapes in pixels."""

import math
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from slimlab.core.options import describe
from slimlab.core.text import folded
from slimlab.data.formats.labelled_photo import LabelledPhoto, stated_size
from slimlab.data.formats.labels import Label, LabelledSet
from slimlab.data.formats.pixel_labels import add_photos
from slimlab.data.formats.sidecars import pair_with_images
from slimlab.data.formats.split_names import split_of_folder
from slimlab.data.listing import IMAGE_SUFFIXES, with_suffix
from slimlab.data.photos import Photo
from slimlab.data.problems import Place

# The shapes that enclose an area, and the fewest points that each needs. A mask's points are its box.
_MIN_POINTS = {
    "rectangle": 2,
    "mask": 2,
    "circle": 2,
    "polygon": 3,
    "rotation": 4,
    "oriented_rectangle": 4,
    "quadrilateral": 4,
}
_POINTS_AND_LINES = ("point", "points", "line", "linestrip")
_IGNORE_LABEL = "__ignore__"  # LabelMe's name for a region that is not to be judged
_BACKGROUND_LABEL = "_background_"


class _Shape(BaseModel, coerce_numbers_to_str=True):
    label: str
    points: list[tuple[float, float]]
    shape_type: str | None = None
    group_id: str | None = None
    difficult: bool | None = None
    flags: dict[str, Any] | None = None

    @property
    def kind(self) -> str:
        return folded(self.shape_type or "polygon")  # the only shape of early versions

    @property
    def has_area(self) -> bool:
        return len(self.points) >= _MIN_POINTS.get(self.kind, math.inf)

    @property
    def is_object(self) -> bool:
        return self.has_area and self.label.strip() not in ("", _IGNORE_LABEL, _BACKGROUND_LABEL)

    @property
    def is_difficult(self) -> bool:
        return bool(self.difficult or (self.flags or {}).get("difficult"))

    def outline(self) -> np.ndarray:
        """Points (n, 2) whose bounds are the shape's."""
        points = np.array(self.points)
        if self.kind == "circle":
            radius = math.dist(points[0], points[1])
            return np.array([points[0] - radius, points[0] + radius])
        if self.kind == "rectangle":
            return np.array([points.min(axis=0), points.max(axis=0)])
        return points


class _File(BaseModel):
    shapes: list[_Shape]
    image_path: str | None = Field(None, alias="imagePath")
    width: float | str | None = Field(None, alias="imageWidth")
    height: float | str | None = Field(None, alias="imageHeight")


def is_labelme(content: Any) -> bool:
    if not isinstance(content, dict) or not isinstance(content.get("shapes"), list):
        return False
    return any(key in content for key in ("imagePath", "imageData", "imageWidth"))


def read_labelme(
    labelled_set: LabelledSet, root: Path, files: list[Path], documents: dict[Path, Any]
) -> None:
    """An image among `files` that no document labels is background."""
    parsed = {}
    for file, content in documents.items():
        try:
            parsed[file] = _File.model_validate(content)
        except ValidationError as error:
            labelled_set.refuse(Place(file), describe(error))
    names = [shape.label for document in parsed.values() for shape in document.shapes if shape.is_object]
    class_ids = labelled_set.name_classes(sorted(names, key=folded))

    images = with_suffix(files, *IMAGE_SUFFIXES)
    stated_paths = {path: document.image_path or "" for path, document in parsed.items()}
    label_file_of = pair_with_images(labelled_set, root, images, stated_paths)
    entries = []
    for image in images:
        with labelled_set.attempt(Place(image)):
            path = label_file_of.get(image)
            split = split_of_folder(image, root) or split_of_folder(path or image, root)
            entry = LabelledPhoto(Place(path or image), split, Photo.open(image), [])
            if path:
                entry.labels = _labels(labelled_set, path, parsed[path].shapes, class_ids)
                entry.stated_wh = stated_size(parsed[path].width, parsed[path].height)
            else:
                labelled_set.repaired("images without a label file, used as background", image)
            entries.append(entry)
    add_photos(labelled_set, entries)


def _labels(
    labelled_set: LabelledSet, path: Path, shapes: list[_Shape], class_ids: dict[str, int]
) -> list[Label]:
    boxed_groups = {shape.group_id for shape in shapes if shape.is_object} - {None}
    objects: dict[object, list[tuple[Place, _Shape]]] = defaultdict(list)
    for number, shape in enumerate(shapes, 1):
        where = Place(path, number, "shape")
        if shape.is_object:
            # Polygons of one class and group are the visible parts of one object. A rectangle is a whole one.
            is_part = shape.group_id is not None and shape.kind in ("polygon", "mask")
            key = (class_ids[shape.label], shape.group_id) if is_part else number
            objects[key].append((where, shape))
        elif not shape.label.strip():
            labelled_set.left_out("shapes without a class, left out", where)
        elif shape.has_area:
            labelled_set.repaired("regions marked as background or to be ignored, left out", where)
        elif shape.kind not in (*_MIN_POINTS, *_POINTS_AND_LINES):
            labelled_set.left_out("shapes of an unknown 'shape_type', left out", where)
        elif shape.label in class_ids and shape.group_id not in boxed_groups:
            labelled_set.left_out("points and lines, left out", where)
        else:
            labelled_set.repaired("points and lines, left out", where)

    labels = []
    for parts in objects.values():
        where, first = parts[0]
        outline = np.vstack([shape.outline() for _, shape in parts])
        label = labelled_set.bounding(where, class_ids[first.label], outline)
        labels.append(label._replace(ignored=any(shape.is_difficult for _, shape in parts)))
    return labels
