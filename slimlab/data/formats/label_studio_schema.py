"""The parts of a Label Studio export that are read. JSON-MIN is brought into the form of the full one."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
from pydantic import AliasChoices, BaseModel, Field, TypeAdapter

from slimlab.data.formats.geometry import box_outline, ellipse_outline
from slimlab.data.formats.labelled_photo import Size

_NAME_KEYS = ("labels", "rectanglelabels", "polygonlabels", "ellipselabels", "keypointlabels", "brushlabels")


class Value(BaseModel, coerce_numbers_to_str=True):
    """Lengths are in percent of the image's width or height."""

    x: float | None = None
    y: float | None = None
    width: float | None = None
    height: float | None = None
    x_radius: float | None = Field(None, alias="radiusX")
    y_radius: float | None = Field(None, alias="radiusY")
    rotation: float | None = None  # clockwise, about (x, y)
    points: list[tuple[float, float]] = []
    format: str | None = None  # of a brush's mask
    names: list[str] = Field([], validation_alias=AliasChoices(*_NAME_KEYS))

    @property
    def has_area(self) -> bool:
        has_extent = None not in (self.width, self.height) or None not in (self.x_radius, self.y_radius)
        return bool(self.points) or (has_extent and None not in (self.x, self.y))

    def outline(self, frame_wh: Size) -> np.ndarray:
        """Points (n, 2) in pixels, whose bounds are the shape's."""

        def pixels(x_percent: float | None, y_percent: float | None) -> tuple[float, float]:
            return (x_percent or 0) * (frame_wh[0] / 100), (y_percent or 0) * (frame_wh[1] / 100)

        if self.points:
            return np.array([pixels(*point) for point in self.points])
        x, y = pixels(self.x, self.y)
        if self.x_radius is not None:
            return ellipse_outline((x, y), pixels(self.x_radius, self.y_radius), self.rotation or 0)
        width, height = pixels(self.width, self.height)
        return box_outline((x, y, x + width, y + height), self.rotation or 0, (x, y))


class Result(BaseModel, coerce_numbers_to_str=True):
    id: str | None = None
    to_name: str | None = None
    original_width: float | None = None
    original_height: float | None = None
    value: Value = Value()


@dataclass
class Region:
    shape: Result
    names: list[str]


class Annotation(BaseModel):
    result: list[Result] = []
    was_cancelled: bool | None = Field(None, validation_alias=AliasChoices("was_cancelled", "skipped"))

    def regions(self) -> list[Region]:
        """With `<Rectangle>` and `<Labels>`, a region's shape and its class are two results of one id."""
        names_by_id: dict[str, list[str]] = defaultdict(list)
        for result in self.result:
            if result.id:
                names_by_id[result.id] += result.value.names
        named_shapes = {result.id for result in self.result if result.value.has_area and result.value.names}
        shapes = {result.id for result in self.result if result.value.has_area}
        regions = []
        for result in self.result:
            value = result.value
            is_second_half = result.id in (named_shapes if value.has_area else shapes)
            if value.has_area and value.names:
                regions.append(Region(result, value.names))
            elif not (result.id and is_second_half):
                regions.append(Region(result, value.names or names_by_id.get(result.id or "", [])))
        return regions


class Task(BaseModel):
    data: dict[str, Any]
    annotations: list[Annotation] = Field([], validation_alias=AliasChoices("annotations", "completions"))


def is_full_task(record: Any) -> bool:
    if not isinstance(record, dict) or "data" not in record:
        return False
    return "annotations" in record or "completions" in record


def is_minimal_task(record: Any) -> bool:
    return isinstance(record, dict) and {"annotation_id", "annotator"} <= record.keys()


def parse_tasks(records: list[Any]) -> list[Task]:
    if any(map(is_minimal_task, records)):
        records = _from_minimal([record for record in records if isinstance(record, dict)])
    return TypeAdapter(list[Task]).validate_python(records)


def _from_minimal(records: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """JSON-MIN has a record for each annotation, with the task's data and each tool's values side by side."""
    tasks: dict[str, dict[str, Any]] = {}
    for number, record in enumerate(records):
        data = {key: value for key, value in record.items() if isinstance(value, str)}
        task = tasks.setdefault(str(record.get("id", number)), {"data": data, "annotations": []})
        values = [value for field in record.values() if isinstance(field, list) for value in field]
        results = [_minimal_result(value) for value in values if isinstance(value, dict)]
        if record.get("annotation_id") not in (None, ""):
            task["annotations"].append({"result": results})
    return list(tasks.values())


def _minimal_result(value: dict[str, Any]) -> dict[str, Any]:
    """It has lost its id, but the results of one region have the same shape."""
    shape = [value.get(key) for key in ("x", "y", "width", "height", "radiusX", "radiusY", "points")]
    size = {key: value.get(key) for key in ("original_width", "original_height")}
    return {"id": str(shape), "value": value, **size}
