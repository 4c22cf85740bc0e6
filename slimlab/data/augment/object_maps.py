"""A sample of labelled objects, each as a few small maps that ignore its colour, size and place."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from slimlab.data.augment.orientation import Orientation
from slimlab.data.resized import Resized

SIDE = 20  # of a map, which spans the diagonal of the object's box
MIN_OBJECT_PX = 5  # its longer side
MAX_VIEWS = 3000
MAX_OBJECTS = 400
MIN_PER_CLASS, MAX_PER_CLASS = 6, 80


class Objects(NamedTuple):
    class_ids: np.ndarray  # (n,)
    traits: np.ndarray  # (n, 4), which no turn changes: the object's RGB, and the logarithm of the size
    maps: np.ndarray  # (kinds, n, SIDE * SIDE)


def sample_objects(views: Sequence[Resized]) -> Objects | None:
    """The same sample each time. None unless two classes have enough objects."""
    order = np.random.default_rng(0).permutation(len(views))[:MAX_VIEWS]
    by_class: dict[int, list[tuple[int, int, np.ndarray]]] = {}
    for index in order:
        for place_in_view, class_id, box in _large_objects(views[index]):
            by_class.setdefault(class_id, []).append((place_in_view, index, box))
    commonest = sorted(by_class, key=lambda class_id: -len(by_class[class_id]))
    classes = [class_id for class_id in commonest if len(by_class[class_id]) >= MIN_PER_CLASS]
    classes = classes[: MAX_OBJECTS // (2 * MIN_PER_CLASS)]
    if len(classes) < 2:
        return None

    by_view: dict[int, list[tuple[int, np.ndarray]]] = {}
    for class_id in classes:
        # Up to four from each view come first, so that the sample spans photos and yet decodes few.
        spread = sorted(by_class[class_id], key=lambda found: found[0] // 4)
        for _, index, box in spread[: min(MAX_PER_CLASS, MAX_OBJECTS // len(classes))]:
            by_view.setdefault(index, []).append((class_id, box))
    class_ids = []
    traits = []
    maps = []
    for index, found in by_view.items():
        image = views[index].image
        for class_id, box in found:
            colour, own_maps = _describe(image, box)
            class_ids.append(class_id)
            traits.append([*colour, np.log(np.hypot(*box[2:] - box[:2]))])
            maps.append(own_maps)
    return Objects(np.array(class_ids), np.array(traits), np.stack(maps, axis=1))


def _large_objects(view: Resized) -> Iterator[tuple[int, int, np.ndarray]]:
    """Each with its number among those of its class, its class and its box."""
    boxes = view.boxes_xyxy
    large = np.flatnonzero((boxes[:, 2:] - boxes[:, :2]).max(axis=1) >= MIN_OBJECT_PX)
    counts: Counter[int] = Counter()
    for index in large[:MAX_PER_CLASS]:
        class_id = int(view.class_ids[index])
        yield counts[class_id], class_id, boxes[index]
        counts[class_id] += 1


def _describe(image: np.ndarray, box_xyxy: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The object's colour, and its maps: how it stands out, its edges, its box and its shadings."""
    size_wh = box_xyxy[2:] - box_xyxy[:2]
    window = int(np.ceil(np.hypot(*size_wh))) + 2
    centre_x, centre_y = (box_xyxy[:2] + box_xyxy[2:]) / 2 - 0.5
    patch = cv2.getRectSubPix(image, (window, window), (float(centre_x), float(centre_y)))
    patch = cv2.resize(patch, (SIDE, SIDE), interpolation=cv2.INTER_AREA).astype(np.float32)

    offsets = np.abs(np.arange(SIDE) - (SIDE - 1) / 2)
    across, down = (size_wh[:, None] / 2 * SIDE / window + 0.5 - offsets).clip(0.001, 1)
    box = np.outer(down, across)
    background = np.median(patch[box < 0.5], axis=0)
    contrast = np.linalg.norm(patch - background, axis=2)
    mean = np.average(patch, axis=(0, 1), weights=box)
    colour = np.average(patch, axis=(0, 1), weights=box * contrast**2 + 1e-6)
    edges = np.linalg.norm(np.dstack(np.gradient(patch, axis=(0, 1))), axis=2)
    red, green, blue = np.moveaxis(patch - mean, 2, 0)
    shadings = [red + green + blue, red - green, red + green - 2 * blue]
    maps = [contrast * box, edges * np.sqrt(cv2.blur(box, (3, 3))), box]
    maps += [shading * box for shading in shadings]
    smooth = [cv2.GaussianBlur(one.astype(np.float32), (0, 0), 0.8) for one in maps]
    return colour, np.reshape(smooth, (len(maps), -1))


def turned(maps: np.ndarray, orientation: Orientation) -> np.ndarray:
    """Maps (n, SIDE * SIDE) in another orientation, each scaled to length 1."""
    rows, columns = np.indices((SIDE, SIDE)).reshape(2, -1) - (SIDE - 1) / 2
    source_xy = orientation.inverse().matrix() @ np.stack([columns, rows]) + (SIDE - 1) / 2
    source_x, source_y = source_xy.round().astype(int).clip(0, SIDE - 1)
    moved = maps[:, source_y * SIDE + source_x]
    return moved / (np.linalg.norm(moved, axis=1, keepdims=True) + 1e-6)
