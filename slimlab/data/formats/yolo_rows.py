"""The rows of a YOLO label file: a class number, and then a box, a polygon, or a box with keypoints."""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from slimlab.core.errors import InputError
from slimlab.core.files import read_text
from slimlab.data.formats import yolo_shapes
from slimlab.data.formats.labels import Label, LabelledSet
from slimlab.data.formats.yolo_shapes import BoxStyle
from slimlab.data.photos import Photo
from slimlab.data.problems import Place

MAX_CLASSES = 10_000
_SLACK = 0.5  # how far outside 0..1 a share may lie before the row must be in another unit
_DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+(?:[eE][-+]?\d+)?")
_MOSTLY = 0.9


@dataclass(frozen=True)
class RowRules:
    """What a set's files say about the rows of one label file."""

    class_ids: list[int] | None = None  # the set's id for each class number; None where classes have no names
    keypoint_values: int | None = None  # how many follow the box; 0 for polygons, and None if nothing says


def split_row(line: str) -> list[str]:
    """Spaces, semicolons or commas lie between values. Beside the first two, `0,5` is one value."""
    line = line.partition("#")[0]
    if "," not in line and ";" not in line:
        return line.split()
    words = line.replace(";", " ").split()
    values = []
    for word in words:
        if _DECIMAL_COMMA.fullmatch(word):
            values.append(word.replace(",", "."))
        else:
            values += word.strip(",").split(",") if word.strip(",") else []
    return values


@dataclass
class RowReader:
    """Reads a set's label files. Some layouts show only in many rows together, so `finish` comes last."""

    labelled_set: LabelledSet
    highest_class: int = -1
    _style: BoxStyle = field(default_factory=BoxStyle)
    _lengths: Counter[int] = field(default_factory=Counter)
    _like_keypoints: list[tuple[int, Place]] = field(default_factory=list)  # with each row's length

    def read(self, path: Path, photo: Photo, rules: RowRules) -> list[Label]:
        labels = []
        for number, line in enumerate(read_text(path).splitlines(), 1):
            words = split_row(line)
            if not words:
                continue
            where = Place(path, number)
            try:
                labels.append(self._label(words, photo, rules, where))
            except InputError:
                with self.labelled_set.attempt(where):  # only now, since it costs more than a good row
                    raise
        return labels

    def finish(self) -> None:
        self._style.check(self.labelled_set)
        if not self._like_keypoints:
            return
        # All rows of a pose set are equally long, while polygons seldom are.
        length, count = self._lengths.most_common(1)[0]
        places = [where for own_length, where in self._like_keypoints if own_length == length]
        if len(places) >= _MOSTLY * count and 2 * count >= self._lengths.total():
            with self.labelled_set.attempt(places[0]):
                raise InputError(
                    f"{places[0]}: the rows could be polygons, or boxes with keypoints; say which in a "
                    "data.yaml, with 'task: segment' or 'kpt_shape: [points, values of each]'"
                )

    def _label(self, words: list[str], photo: Photo, rules: RowRules, where: Place) -> Label:
        try:
            number, *values = map(float, words)
        except ValueError:
            raise InputError(
                f"{where}: expected numbers between spaces, found '{' '.join(words):.60}'"
            ) from None
        if not number.is_integer() or not 0 <= number < MAX_CLASSES:
            raise InputError(f"{where}: '{words[0]:.60}' is not a class number")
        class_id = int(number)
        if rules.class_ids is not None:
            if class_id >= len(rules.class_ids):
                known = len(rules.class_ids)
                raise InputError(f"{where}: class {class_id}, but the set names {known}, counted from 0")
            class_id = rules.class_ids[class_id]
        self.highest_class = max(self.highest_class, class_id)
        self._lengths[len(values)] += 1

        shares = values if len(values) == 4 else self._shape(values, rules, where)
        for share in shares:
            if not -_SLACK <= share <= 1 + _SLACK:
                raise InputError(
                    f"{where}: coordinates must be shares of the image (0 to 1), not pixels or percent"
                )
        if len(shares) > 4:
            points_xy = np.reshape(shares, (-1, 2)) * (photo.width, photo.height)
            return self.labelled_set.bounding(where, class_id, points_xy)
        x, y, width, height = shares
        self._style.note(x, y, width, height, where)
        left = (x - width / 2) * photo.width
        top = (y - height / 2) * photo.height
        right = (x + width / 2) * photo.width
        bottom = (y + height / 2) * photo.height
        return Label(where, class_id, (left, top, right, bottom))

    def _shape(self, values: list[float], rules: RowRules, where: Place) -> list[float]:
        """The four values of the box, or those of the polygon, in a row that is no plain box."""
        count = len(values)
        if rules.keypoint_values and count - 4 - rules.keypoint_values not in (0, 1):
            expected = 5 + rules.keypoint_values
            raise InputError(
                f"{where}: {count + 1} values, but a box with the keypoints of kpt_shape has {expected}"
            )
        is_open = rules.keypoint_values is None
        if rules.keypoint_values or (is_open and yolo_shapes.has_visibility_flags(values)):
            self.labelled_set.repaired("keypoints left out, and their boxes kept", where)
            return values[:4]

        shape = values
        if count >= 5 and count % 2 == 1:
            if not yolo_shapes.ends_in_extra_column(values):
                raise InputError(
                    f"{where}: {count + 1} values, and the last is no confidence or track number; write "
                    "a turned box as its four corners, and give keypoints a kpt_shape in data.yaml"
                )
            self.labelled_set.repaired("confidences or track numbers after a box, ignored", where)
            shape = values[:-1]
        if len(shape) < 4:
            raise InputError(
                f"{where}: {count + 1} values, but a row is 'class x y width height' or a polygon"
            )
        if is_open and len(shape) > 4 and yolo_shapes.could_be_keypoints(values):
            self._like_keypoints.append((count, where))
        return shape
