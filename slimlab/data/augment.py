"""Training images: mosaic, one affine warp, pasted objects, then light."""

from collections.abc import Sequence

import cv2
import numpy as np
from pydantic import Field

from slimlab.core.letterbox import PAD_VALUE, sides_of
from slimlab.data.copy_paste import paste_objects
from slimlab.data.photometric import Chance, Photometric, Spread, relit
from slimlab.data.resized import Resized

MIN_SIDE_PX = 1


class Augment(Photometric):
    mosaic: Chance = 1.0
    min_visible: Chance = 0.05  # of a cut box's area; labellers box objects that the frame cuts, too
    copy_paste: Chance = 0
    mirror: Chance = 0.5
    flip: Chance = 0  # top to bottom
    transpose: Chance = 0
    rotate_90: Chance = 0.25
    rotate_45: Chance = 0.05
    scale: Spread = 0.25
    shift: float = Field(0.1, ge=0, le=0.5)  # of the input size, for images outside a mosaic
    multi_scale: Spread = 0  # of each batch's input size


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
    return relit(image, options, rng), boxes.astype(np.float32), class_ids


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
    degrees = 90 * (rng.random() < options.rotate_90) + 45 * (rng.random() < options.rotate_45)
    angle = np.radians(degrees * rng.choice([-1, 1]))
    rotation = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    mirror = np.diag(np.where(rng.random(2) < (options.mirror, options.flip), -1, 1))
    mirror = mirror[::-1] if rng.random() < options.transpose else mirror
    return rotation @ mirror * (1 + options.scale * rng.uniform(-1, 1))


def _warp_boxes(boxes_xyxy: np.ndarray, linear: np.ndarray, offset: np.ndarray) -> np.ndarray:
    """Bounds each box's inscribed ellipse: bounding its corners would double a round fruit's area at 45°."""
    centres = (boxes_xyxy[:, :2] + boxes_xyxy[:, 2:]) / 2 @ linear.T + offset
    radii = np.sqrt(((boxes_xyxy[:, 2:] - boxes_xyxy[:, :2]) / 2) ** 2 @ (linear**2).T)
    return np.concatenate([centres - radii, centres + radii], axis=1)
