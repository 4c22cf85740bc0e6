"""Copy-paste (Ghiasi et al. 2021) without masks: an object comes with a soft rim of its surroundings."""

import numpy as np

from slimlab.data.resized import Resized
from slimlab.inference.detections import shared_areas

MAX_PASTED = 12
RIM = 0.25  # of the box's side


def paste_objects(
    image: np.ndarray, taken_xyxy: np.ndarray, source: Resized, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Paints objects of `source` onto free places of `image`, and returns their boxes and classes."""
    pixels, boxes, chosen = source.image, list[np.ndarray](), []
    for index in rng.permutation(len(source.boxes_xyxy))[:MAX_PASTED]:
        box = source.boxes_xyxy[index]
        rim = np.ceil(RIM * (box[2:] - box[:2])) + 1
        low, high = np.floor(box[:2] - rim).astype(int), np.ceil(box[2:] + rim).astype(int)
        size, room = high - low, image.shape[1::-1] - (high - low)
        window = np.array([[*low, *high]])
        # A neighbour inside the rim would come along without its label.
        crowded = np.count_nonzero(shared_areas(window, source.boxes_xyxy)) > 1
        if crowded or (low < 0).any() or (high > pixels.shape[1::-1]).any() or (room < 0).any():
            continue
        corner = rng.integers(room + 1)
        if shared_areas(window + np.tile(corner - low, 2), np.vstack([taken_xyxy, *boxes])).any():
            continue
        across, down = (
            np.minimum(np.arange(n), np.arange(n)[::-1]) / r for n, r in zip(size, rim, strict=True)
        )
        alpha = np.minimum.outer(down, across).clip(max=1)[..., None]
        place = image[corner[1] : corner[1] + size[1], corner[0] : corner[0] + size[0]]
        place[:] = (alpha * pixels[low[1] : high[1], low[0] : high[0]] + (1 - alpha) * place).round()
        boxes.append(box + np.tile(corner - low, 2))
        chosen.append(index)
    return np.reshape(boxes, (-1, 4)), source.class_ids[chosen]
