"""Training images: mosaic, one affine warp, pasted objects, then light."""

import itertools
from collections.abc import Collection, Mapping, Sequence

import cv2
import numpy as np
from pydantic import Field

from slimlab.data.augment.copy_paste import paste_objects
from slimlab.data.augment.orientation import (
    EIGHTH_TURN,
    FLIP,
    MIRROR,
    QUARTER_TURN,
    TRANSPOSE,
    UNCHANGED,
    Orientation,
)
from slimlab.data.augment.photometric import Chance, Photometric, Spread, color_jitter
from slimlab.data.resized import Resized
from slimlab.inference.letterbox import PAD_VALUE, sides_of

MIN_SIDE_PX = 1
USUAL_CHANCES = {"mirror": 0.5, "rotate_90": 0.25, "rotate_45": 0.05}
_MOVES = {  # in the order in which they are applied
    "mirror": [MIRROR],
    "flip": [FLIP],
    "transpose": [TRANSPOSE],
    "rotate_90": [QUARTER_TURN, QUARTER_TURN.inverse()],
    "rotate_45": [EIGHTH_TURN, EIGHTH_TURN.inverse()],
}


class Augment(Photometric):
    mosaic: Chance = 1.0
    min_visible: Chance = 0.05  # of a cut box's area; labellers box objects that the frame cuts, too
    copy_paste: Chance = 0
    # None is the usual chance, or 0 where that would turn one class into another.
    mirror: Chance | None = None
    flip: Chance = 0  # top to bottom
    transpose: Chance = 0
    rotate_90: Chance | None = None
    rotate_45: Chance | None = None
    scale: Spread = 0.25
    shift: float = Field(0.1, ge=0, le=0.5)  # of the input size, for images outside a mosaic
    multi_scale: Spread = 0  # of each batch's input size

    def chance(self, name: str) -> float:
        given = getattr(self, name)
        return USUAL_CHANCES[name] if given is None else given

    def left_to_the_data(self) -> list[str]:
        return [name for name in USUAL_CHANCES if getattr(self, name) is None]


def moves_to_leave_out(
    options: Augment, confusions: Mapping[Orientation, tuple[str, str]]
) -> dict[str, tuple[str, str]]:
    """The flips and turns without a given chance that would make two classes alike, each with such a pair."""
    undecided = options.left_to_the_data()
    used = {name for name in _MOVES if name not in undecided and options.chance(name) > 0}
    left_out = {}
    for name in undecided:
        added = _differences(used | {name}) - _differences(used)
        confused = [pair for orientation, pair in confusions.items() if orientation in added]
        if confused:
            left_out[name] = confused[0]
        else:
            used.add(name)
    return left_out


def _differences(names: Collection[str]) -> set[Orientation]:
    """How two objects may differ, if these moves can make them look alike.

    Quarter turns alone reach a half turn: an up arrow turned one way is a down arrow turned the other.
    """
    reached = {UNCHANGED}
    for name, moves in _MOVES.items():
        if name in names:
            reached |= {start.then(move) for start, move in itertools.product(reached, moves)}
    return {one.then(other.inverse()) for one, other in itertools.product(reached, repeat=2)}


def augmented(
    pool: Sequence[Resized], index: int, options: Augment, rng: np.random.Generator, side: int | None = None
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A view of `pool[index]`: uint8 image (side, side, 3), `boxes_xyxy` (n, 4) and `class_ids` (n,)."""
    size, _ = sides_of(pool[index].letterbox.size)
    side = side or size
    if rng.random() < options.mosaic:
        tiles = [pool[i] for i in rng.permutation([index, *rng.integers(len(pool), size=3)])]
        canvas, boxes = _mosaic(tiles, size)
        centre = size + rng.uniform(-0.5, 0.5, 2) * size
    else:
        tiles = [pool[index]]
        canvas, boxes = tiles[0].image, tiles[0].boxes_xyxy
        centre = np.array(canvas.shape[1::-1]) / 2 + rng.uniform(-1, 1, 2) * options.shift * size

    linear = _random_linear_map(options, rng) * side / size
    offset = side / 2 - linear @ centre
    # Boxes count from pixel edges, OpenCV from pixel centres.
    matrix = np.column_stack([linear, offset + linear.sum(axis=1) / 2 - 0.5])
    image = cv2.warpAffine(canvas, matrix, (side, side), borderValue=(PAD_VALUE,) * 3)

    whole = _warp_boxes(boxes, linear, offset)
    cut = whole.clip(0, side)
    cut_wh, whole_wh = cut[:, 2:] - cut[:, :2], whole[:, 2:] - whole[:, :2]
    keep = cut_wh.prod(axis=1) >= options.min_visible * whole_wh.prod(axis=1)
    keep &= (cut_wh >= np.minimum(whole_wh, MIN_SIDE_PX)).all(axis=1)
    boxes, class_ids = cut[keep], np.concatenate([tile.class_ids for tile in tiles])[keep]
    if rng.random() < options.copy_paste:
        pasted, pasted_ids = paste_objects(image, boxes, pool[int(rng.integers(len(pool)))], rng)
        boxes, class_ids = np.concatenate([boxes, pasted]), np.concatenate([class_ids, pasted_ids])
    return color_jitter(image, options, rng), boxes.astype(np.float32), class_ids


def _mosaic(tiles: list[Resized], size: int) -> tuple[np.ndarray, np.ndarray]:
    """Four images that meet at the middle of a canvas twice the input size."""
    canvas = np.full((2 * size, 2 * size, 3), PAD_VALUE, np.uint8)
    boxes = []
    for corner, tile in enumerate(tiles):
        width, height = tile.letterbox.scaled_wh
        left, top = size if corner % 2 else size - width, size if corner // 2 else size - height
        canvas[top : top + height, left : left + width] = tile.image
        boxes.append(tile.boxes_xyxy + np.array([left, top, left, top]))
    return canvas, np.concatenate(boxes)


def _random_linear_map(options: Augment, rng: np.random.Generator) -> np.ndarray:
    degrees = 90 if rng.random() < options.chance("rotate_90") else 0
    degrees += 45 if rng.random() < options.chance("rotate_45") else 0
    angle = np.radians(degrees * rng.choice([-1, 1]))
    rotation = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    mirror = np.diag(np.where(rng.random(2) < (options.chance("mirror"), options.flip), -1, 1))
    if rng.random() < options.transpose:
        mirror = mirror[::-1]
    return rotation @ mirror * (1 + options.scale * rng.uniform(-1, 1))


def _warp_boxes(boxes_xyxy: np.ndarray, linear: np.ndarray, offset: np.ndarray) -> np.ndarray:
    """Bounds each box's inscribed ellipse: bounding its corners would double a round fruit's area at 45°."""
    centres = (boxes_xyxy[:, :2] + boxes_xyxy[:, 2:]) / 2 @ linear.T + offset
    radii = np.sqrt(((boxes_xyxy[:, 2:] - boxes_xyxy[:, :2]) / 2) ** 2 @ (linear**2).T)
    return np.concatenate([centres - radii, centres + radii], axis=1)
