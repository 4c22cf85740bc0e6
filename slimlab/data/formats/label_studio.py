"""Label Studio's own JSON export: a list of tasks, with shapes in percent of the image."""

import re
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote

import numpy as np
from pydantic import BaseModel, TypeAdapter, ValidationError

from slimlab.core.errors import InputError
from slimlab.core.options import describe
from slimlab.data.formats.finder import ImageFinder
from slimlab.data.formats.labels import Reading
from slimlab.data.formats.split_names import split_named, split_of_folder
from slimlab.data.listing import IMAGE_SUFFIXES
from slimlab.data.problems import Place


class _Shape(BaseModel):
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    rotation: float = 0  # clockwise, about (x, y)
    points: list[tuple[float, float]] = []
    rectanglelabels: list[str] = []
    polygonlabels: list[str] = []

    @property
    def names(self) -> list[str]:
        return self.rectanglelabels + self.polygonlabels

    def corners(self, width: int, height: int) -> np.ndarray:
        scale = np.array([width, height]) / 100
        if self.points:
            return self.points * scale
        offsets = np.array([[0, 0], [1, 1], [0, 1], [1, 0]][: 4 if self.rotation else 2])
        cos, sin = np.cos(np.radians(self.rotation)), np.sin(np.radians(self.rotation))
        return (self.x, self.y) * scale + (offsets * (self.width, self.height) * scale) @ [
            [cos, sin],
            [-sin, cos],
        ]


class _Result(BaseModel):
    original_width: float = 0
    original_height: float = 0
    value: _Shape = _Shape()


class _Annotation(BaseModel):
    result: list[_Result] = []
    was_cancelled: bool = False


class _Task(BaseModel):
    data: dict[str, Any]
    annotations: list[_Annotation] = []


def is_label_studio(content: Any) -> bool:
    first = content[0] if isinstance(content, list) and content else None
    return isinstance(first, dict) and {"data", "annotations"} <= first.keys()


def read_label_studio(reading: Reading, finder: ImageFinder, contents: dict[Path, Any]) -> None:
    documents = {}
    for path, content in contents.items():
        try:
            documents[path] = TypeAdapter(list[_Task]).validate_python(content)
        except ValidationError as error:
            raise InputError(f"{path}: {describe(error)}") from None
    done = (one for tasks in documents.values() for task in tasks for one in task.annotations)
    class_ids = reading.name_classes(sorted(n for one in done for r in one.result for n in r.value.names))
    for path, tasks in documents.items():
        split = split_named(path.stem) or split_of_folder(path, finder.root)
        for number, task in enumerate(tasks, 1):
            with reading.attempt(place := Place(path, number, "task")):
                image = finder.claim(_image_name(task, finder), place, split)
                if not (annotations := [one for one in task.annotations if not one.was_cancelled]):
                    reading.repaired("tasks that are not labelled yet, left out", place)
                    continue
                if len(annotations) > 1:
                    reading.repaired("tasks with several annotations, of which the last is used", place)
                results = annotations[-1].result
                stated = max(((r.original_width, r.original_height) for r in results), default=(0, 0))
                photo, labels = reading.open_photo(image, stated), []
                for shape in (result.value for result in results):
                    if len(shape.names) != 1:
                        reading.repaired("results that are no box or polygon of one class, left out", place)
                        continue
                    corners = shape.corners(photo.width, photo.height)
                    labels.append(reading.bounding(place, class_ids[shape.names[0]], corners))
                reading.add(split or split_of_folder(image, finder.root), photo, labels)


def _image_name(task: _Task, finder: ImageFinder) -> str:
    """Addresses are only read as names. An upload gains eight hex digits that the user's own file lacks."""
    for value in task.data.values():
        for part in re.split(r"\?d=|\?", unquote(str(value))):
            if (stated := PurePosixPath(part)).suffix.lower() in IMAGE_SUFFIXES:
                return part if finder.by_name.find(stated.name) else re.sub("^[0-9a-f]{8}-", "", stated.name)
    return ""
