"""Samples decoded once and held at the size that a network sees."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from slimlab.core.letterbox import Letterbox
from slimlab.data.dataset import Dataset, Sample


@dataclass(frozen=True)
class Resized:
    sample: Sample
    letterbox: Letterbox
    image: np.ndarray  # uint8 RGB, not padded

    @classmethod
    def of(cls, sample: Sample, size: int) -> "Resized":
        letterbox = Letterbox(sample.picture.width, sample.picture.height, size)
        return cls(sample, letterbox, letterbox.resize(sample.picture.read()))

    @property
    def boxes_xyxy(self) -> np.ndarray:
        """The boxes to train on, in pixels of `image`."""
        return self.sample.boxes_xyxy[~self.sample.ignored] * self.letterbox.scale_xyxy

    @property
    def class_ids(self) -> np.ndarray:
        return self.sample.class_ids[~self.sample.ignored]

    def padded(self) -> np.ndarray:
        return self.letterbox.pad(self.image)


def resize_all(samples: Sequence[Sample], size: int) -> list[Resized]:
    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(lambda sample: Resized.of(sample, size), samples))


class ResizedDataset:
    """A dataset whose splits are decoded when first asked for, and then kept."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self._held: dict[tuple[str, int], list[Resized]] = {}

    def get(self, split: str, size: int) -> list[Resized]:
        if (split, size) not in self._held:
            self._held[split, size] = resize_all(self.dataset.split(split), size)
        return self._held[split, size]
