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
    pixels = source.image
    pasted: list[np.ndarray] = []
    chosen = []
    for index in rng.permutation(len(source.boxes_xyxy))[:MAX_PASTED]:
        box = source.boxes_xyxy[index]
        rim_wh = np.ceil(RIM * (box[2:] - box[:2])) + 1
        window = np.concatenate([np.floor(box[:2] - rim_wh), np.ceil(box[2:] + rim_wh)]).astype(int)
        window_wh = window[2:] - window[:2]
        room_wh = _size_wh(image) - window_wh
        if (room_wh < 0).any() or not _can_be_cut_out(window, pixels, source.boxes_xyxy):
            continue
        corner = rng.integers(room_wh + 1)
        shift = np.tile(corner - window[:2], 2)
        place = window + shift
        if shared_areas(place[None], np.vstack([taken_xyxy, *pasted])).any():
            continue
        alpha = _soft_mask(window_wh, rim_wh)
        ground = _crop(image, place)
        ground[:] = (alpha * _crop(pixels, window) + (1 - alpha) * ground).round()
        pasted.append(box + shift)
        chosen.append(index)
    return np.reshape(pasted, (-1, 4)), source.class_ids[chosen]


def _can_be_cut_out(window_xyxy: np.ndarray, pixels: np.ndarray, boxes_xyxy: np.ndarray) -> bool:
    is_inside = (window_xyxy[:2] >= 0).all() and (window_xyxy[2:] <= _size_wh(pixels)).all()
    # A neighbour inside the rim would come along without its label.
    is_alone = np.count_nonzero(shared_areas(window_xyxy[None], boxes_xyxy)) <= 1
    return bool(is_inside and is_alone)


def _soft_mask(size_wh: np.ndarray, rim_wh: np.ndarray) -> np.ndarray:
    """(height, width, 1): 1 on the object, falling to 0 across its rim."""

    def ramp(length: int, rim: float) -> np.ndarray:
        steps = np.arange(length)
        return np.minimum(steps, steps[::-1]) / rim

    across = ramp(size_wh[0], rim_wh[0])
    down = ramp(size_wh[1], rim_wh[1])
    return np.minimum.outer(down, across).clip(max=1)[..., None]


def _size_wh(image: np.ndarray) -> np.ndarray:
    return np.array([image.shape[1], image.shape[0]])


def _crop(image: np.ndarray, window_xyxy: np.ndarray) -> np.ndarray:
    left, top, right, bottom = window_xyxy
    return image[top:bottom, left:right]
