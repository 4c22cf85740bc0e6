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
MIN_EMPTY_TILES = 2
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
    """The boxes that show enough in a view, in its scaled pixels, and their classes."""
    corner = np.array([view.left, view.top] * 2, np.float32)
    size = np.array([view.width, view.height] * 2, np.float32)
    boxes = (sample.boxes_xyxy - corner).clip(0, size)
    shows_enough = areas(boxes) >= MIN_VISIBLE_IN_TILE * areas(sample.boxes_xyxy)
    keep = shows_enough & ~sample.ignored
    return boxes[keep] * view.scale_xyxy, sample.class_ids[keep]


def resize_all(
    samples: Sequence[Sample], size: InputSize, tiling: Tiling | None = None, training: bool = False
) -> list[Resized]:
    """Each sample's views in a row: the whole photo, then its tiles.

    To score on, they are all there and exact. To train on, most empty tiles are left out.
    """
    cache = ImageCache()

    @lru_cache(1)
    def decode_again(index: int) -> np.ndarray:
        return samples[index].picture.read()

    def cut_tile(index: int, tile: Letterbox) -> np.ndarray:
        return tile.resize(decode_again(index))

    def views_of(index: int) -> list[Resized]:
        sample = samples[index]
        whole, *tiles = letterboxes(sample.picture.width, sample.picture.height, size, tiling)
        may_decode_smaller = training and not tiles
        photo = sample.picture.read(2 * max(sides_of(size)) if may_decode_smaller else None)
        views = [Resized(sample, whole, cache.put(whole.resize(photo)))]
        if training:
            for tile in _training_tiles(sample, tiles):
                views.append(Resized(sample, tile, cache.put_as_jpeg(tile.resize(photo)), is_tile=True))
        else:
            # Tiles are as large as their photos and take longer to run than to decode, so none is kept.
            for tile in tiles:
                views.append(Resized(sample, tile, partial(cut_tile, index, tile), is_tile=True))
        return views

    return [view for views in parallel_map(views_of, range(len(samples))) for view in views]


def _training_tiles(sample: Sample, tiles: list[Letterbox]) -> list[Letterbox]:
    """Those with an object, and a few without, which teach what background looks like."""

    def has_object(tile: Letterbox) -> bool:
        boxes, _ = _labels_in(sample, tile)
        return len(boxes) > 0

    def shuffled_place(tile: Letterbox) -> int:
        return hash((tile, len(sample.class_ids)))

    filled = [tile for tile in tiles if has_object(tile)]
    empty = sorted(set(tiles) - set(filled), key=shuffled_place)
    empty_count = MIN_EMPTY_TILES + len(filled) // TILES_PER_EMPTY_TILE
    return filled + empty[:empty_count]


class ResizedDataset:
    """A dataset whose splits are decoded when first asked for, and then kept."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self._held: dict[tuple[str, InputSize, Tiling | None], list[Resized]] = {}

    def get(self, split: str, size: InputSize, tiling: Tiling | None = None) -> list[Resized]:
        """The views of a split at one input size."""
        key = split, size, tiling
        if key not in self._held:
            self._held[key] = resize_all(self.dataset.split(split), size, tiling, training=split == "train")
        return self._held[key]
