"""Photos and their tiles, decoded once and held at the size that a network sees."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

import numpy as np

from slimlab.core.parallel import parallel_map
from slimlab.data.dataset import Dataset, Sample
from slimlab.data.image_cache import ImageCache
from slimlab.inference.detections import areas
from slimlab.inference.letterbox import InputSize, Letterbox, Tiling, letterboxes, sides_of

MIN_VISIBLE_IN_TILE = 0.2  # of a box's area
TILES_PER_EMPTY_TILE = 4


@dataclass(frozen=True)
class Resized:
    """One view of a sample."""

    sample: Sample
    letterbox: Letterbox
    load: Callable[[], np.ndarray]
    is_tile: bool = False

    @property
    def image(self) -> np.ndarray:
        """uint8 RGB, not padded."""
        return self.load()

    @property
    def boxes_xyxy(self) -> np.ndarray:
        """The boxes to train on, in pixels of `image`."""
        return self._labels[0]

    @property
    def class_ids(self) -> np.ndarray:
        return self._labels[1]

    @cached_property
    def _labels(self) -> tuple[np.ndarray, np.ndarray]:
        return _labels_in(self.sample, self.letterbox)

    def padded(self) -> np.ndarray:
        return self.letterbox.pad(self.image)


def _labels_in(sample: Sample, view: Letterbox) -> tuple[np.ndarray, np.ndarray]:
    corner, far = np.array([[view.left, view.top] * 2, [view.width, view.height] * 2], np.float32)
    boxes = (sample.boxes_xyxy - corner).clip(0, far)
    keep = ~sample.ignored & (areas(boxes) >= MIN_VISIBLE_IN_TILE * areas(sample.boxes_xyxy))
    return boxes[keep] * view.scale_xyxy, sample.class_ids[keep]


def resize_all(
    samples: Sequence[Sample], size: InputSize, tiling: Tiling | None = None, training: bool = False
) -> list[Resized]:
    """Each sample's views in a row: the whole photo, then its tiles.

    To score on, they are all there and exact. To train on, most empty tiles are left out.
    """
    cache, read_again = ImageCache(), lru_cache(1)(lambda index: samples[index].picture.read())

    def tile_of(index: int, view: Letterbox) -> np.ndarray:
        return view.resize(read_again(index))

    def views_of(index: int) -> list[Resized]:
        sample, picture = samples[index], samples[index].picture
        whole, *tiles = letterboxes(picture.width, picture.height, size, tiling)
        photo = picture.read(2 * max(sides_of(size)) if training and not tiles else None)
        views = [Resized(sample, whole, cache.put(whole.resize(photo)))]
        if not training:  # tiles are as large as their photos, and running them takes longer than decoding
            return views + [
                Resized(sample, tile, partial(tile_of, index, tile), is_tile=True) for tile in tiles
            ]
        return views + [
            Resized(sample, t, cache.put_as_jpeg(t.resize(photo)), is_tile=True)
            for t in _useful(sample, tiles)
        ]

    return [view for views in parallel_map(views_of, range(len(samples))) for view in views]


def _useful(sample: Sample, tiles: list[Letterbox]) -> list[Letterbox]:
    """Those with an object, and a few without, which teach what background looks like."""
    filled = [tile for tile in tiles if len(_labels_in(sample, tile)[1])]
    empty = sorted(set(tiles) - set(filled), key=lambda tile: hash((tile, len(sample.class_ids))))
    return filled + empty[: 2 + len(filled) // TILES_PER_EMPTY_TILE]


class ResizedDataset:
    """A dataset whose splits are decoded when first asked for, and then kept."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self._held: dict[tuple[str, InputSize, Tiling | None], list[Resized]] = {}

    def get(self, split: str, size: InputSize, tiling: Tiling | None = None) -> list[Resized]:
        if (key := (split, size, tiling)) not in self._held:
            self._held[key] = resize_all(self.dataset.split(split), size, tiling, split == "train")
        return self._held[key]
