"""Telling apart the shapes that a YOLO row's numbers could stand for. All values are shares of the image."""

from dataclasses import dataclass, field

from slimlab.core.errors import InputError
from slimlab.data.formats.labels import LabelledSet
from slimlab.data.problems import Place

_ROUNDING = 0.002
_KEYPOINT_REACH = 0.75  # of a box's side, from its centre: keypoints are often set a little outside
_PAST_EDGE = 0.1  # of a box's side
_FAR_PAST_EDGE = 0.2  # of the image
_CORNER_SHARE = 0.2  # of the boxes, past the edge
_ENOUGH_BOXES = 5


def ends_in_extra_column(values: list[float]) -> bool:
    """A track number can follow any shape. After a polygon, a share is as likely half of a lost point."""
    last = values[-1]
    is_track = last.is_integer() and last >= -1
    is_box = len(values) in (5, 9)
    return is_track or (is_box and 0 <= last <= 1)


def has_visibility_flags(values: list[float]) -> bool:
    """Whether `x y visibility` triples follow a box, in a way that no polygon could."""
    if len(values) < 7 or (len(values) - 4) % 3:
        return False
    flags = values[6::3]
    if not set(flags) <= {0, 1, 2}:
        return False
    if len(values) == 7:  # or a triangle with a track number
        return _points_fit_box(values, 3)
    return 2 in flags[:-1] or (len(values) % 2 == 0 and flags[-1] == 2)


def could_be_keypoints(values: list[float]) -> bool:
    if _is_turned_box(values):
        return False
    after_box = len(values) - 4
    if after_box % 3 == 0 and _points_fit_box(values, 3):
        return True
    return _points_fit_box(values, 2)


def _points_fit_box(values: list[float], stride: int) -> bool:
    x, y, width, height = values[:4]
    if _overhang(x, y, width, height) > _FAR_PAST_EDGE / 4:
        return False
    for point_x, point_y in zip(values[4::stride], values[5::stride], strict=False):
        is_unlabelled = point_x <= 0 and point_y <= 0
        is_near = abs(point_x - x) <= _KEYPOINT_REACH * width and abs(point_y - y) <= _KEYPOINT_REACH * height
        if not is_unlabelled and not is_near:
            return False
    return True


def _is_turned_box(values: list[float]) -> bool:
    """A parallelogram, which is what a rectangle becomes in shares of an image that is not square."""
    if len(values) not in (8, 9):
        return False
    x1, y1, x2, y2, x3, y3, x4, y4 = values[:8]
    return abs(x1 + x3 - x2 - x4) < _ROUNDING and abs(y1 + y3 - y2 - y4) < _ROUNDING


def _overhang(x: float, y: float, width: float, height: float) -> float:
    return max(width / 2 - x, height / 2 - y, x + width / 2 - 1, y + height / 2 - 1)


@dataclass
class BoxStyle:
    """Notices boxes that are given by corners. Read by their centres, they hang over the image's edge."""

    boxes: int = 0
    all_fit_two_corners: bool = True
    all_fit_corner_and_size: bool = True
    overhanging: list[tuple[tuple[float, ...], Place]] = field(default_factory=list)

    def note(self, x: float, y: float, width: float, height: float, where: Place) -> None:
        self.boxes += 1
        fits_two_corners = x < width <= 1 + _ROUNDING and y < height <= 1 + _ROUNDING
        if not fits_two_corners:
            self.all_fit_two_corners = False
        if x + width > 1 + _ROUNDING or y + height > 1 + _ROUNDING:
            self.all_fit_corner_and_size = False
        overhang = _overhang(x, y, width, height)
        if overhang <= _ROUNDING:
            return
        if fits_two_corners and overhang > _FAR_PAST_EDGE:
            raise InputError(f"{where}: {_refusal('left top right bottom')}")
        if overhang > _PAST_EDGE * min(width, height):
            self.overhanging.append(((x, y, width, height), where))

    def check(self, labelled_set: LabelledSet) -> None:
        count = len(self.overhanging)
        different = len({box for box, _ in self.overhanging})
        if self.all_fit_two_corners and count >= max(2, _CORNER_SHARE * self.boxes):
            layout = "left top right bottom"
        elif self.all_fit_corner_and_size and different >= _ENOUGH_BOXES:
            layout = "left top width height"
        else:
            return
        where = self.overhanging[0][1]
        with labelled_set.attempt(where):
            raise InputError(f"{where}: {_refusal(layout)}")


def _refusal(layout: str) -> str:
    return f"the box seems to be given by a corner, as '{layout}'; YOLO needs its centre, width and height"
