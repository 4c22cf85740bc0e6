"""Training images: mosaic, one affine warp, pasted objects, then light."""

from collections.abc import Sequence

import cv2
import numpy as np

from slimlab.data.augment.copy_paste import paste_objects
from slimlab.data.augment.options import Augment
from slimlab.data.augment.photometric import color_jitter
from slimlab.data.resized import Resized
from slimlab.inference.letterbox import PAD_VALUE, sides_of

MIN_SIDE_PX = 1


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
        canvas = pool[index].image
        boxes = pool[index].boxes_xyxy
        height, width, _ = canvas.shape
        centre = np.array([width, height]) / 2 + rng.uniform(-1, 1, 2) * options.shift * size
    class_ids = np.concatenate([tile.class_ids for tile in tiles])

    linear = _random_linear_map(options, rng) * side / size
    offset = side / 2 - linear @ centre
    image = _warp_image(canvas, linear, offset, side)
    uncut = _warp_boxes(boxes, linear, offset)
    cut = uncut.clip(0, side)
    keep = _shows_enough(cut, uncut, options.min_visible)
    boxes = cut[keep]
    class_ids = class_ids[keep]

    if rng.random() < options.copy_paste:
        source = pool[int(rng.integers(len(pool)))]
        pasted_boxes, pasted_ids = paste_objects(image, boxes, source, rng)
        boxes = np.concatenate([boxes, pasted_boxes])
        class_ids = np.concatenate([class_ids, pasted_ids])
    return color_jitter(image, options, rng), boxes.astype(np.float32), class_ids


def _warp_image(canvas: np.ndarray, linear: np.ndarray, offset: np.ndarray, side: int) -> np.ndarray:
    # Boxes count from pixel edges, OpenCV from pixel centres.
    matrix = np.column_stack([linear, offset + linear.sum(axis=1) / 2 - 0.5])
    return cv2.warpAffine(canvas, matrix, (side, side), borderValue=(PAD_VALUE,) * 3)


def _shows_enough(cut_xyxy: np.ndarray, uncut_xyxy: np.ndarray, min_visible: float) -> np.ndarray:
    cut_wh = cut_xyxy[:, 2:] - cut_xyxy[:, :2]
    uncut_wh = uncut_xyxy[:, 2:] - uncut_xyxy[:, :2]
    has_area = cut_wh.prod(axis=1) >= min_visible * uncut_wh.prod(axis=1)
    has_sides = (cut_wh >= np.minimum(uncut_wh, MIN_SIDE_PX)).all(axis=1)
    return has_area & has_sides


def _mosaic(tiles: list[Resized], size: int) -> tuple[np.ndarray, np.ndarray]:
    """Four images that meet at the middle of a canvas twice the input size."""
    canvas = np.full((2 * size, 2 * size, 3), PAD_VALUE, np.uint8)
    boxes = []
    for corner, tile in enumerate(tiles):
        width, height = tile.letterbox.scaled_wh
        is_lower, is_right = divmod(corner, 2)
        left = size if is_right else size - width
        top = size if is_lower else size - height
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
    old_centres = (boxes_xyxy[:, :2] + boxes_xyxy[:, 2:]) / 2
    old_radii = (boxes_xyxy[:, 2:] - boxes_xyxy[:, :2]) / 2
    centres = old_centres @ linear.T + offset
    radii = np.sqrt(old_radii**2 @ (linear**2).T)
    return np.concatenate([centres - radii, centres + radii], axis=1)
