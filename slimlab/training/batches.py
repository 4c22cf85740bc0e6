"""Training batches. Each follows from the seed and its step alone, so a resumed run sees the same ones."""

import itertools
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
import torch
from torch import Tensor

from slimlab.core.parallel import parallel_map
from slimlab.data.augment import Augment, augmented
from slimlab.data.resized import Resized
from slimlab.models.loss import Targets


class Batches:
    def __init__(self, pool: Sequence[Resized], batch_size: int, augment: Augment, seed: int) -> None:
        self.pool, self.batch_size, self.augment, self.seed = pool, batch_size, augment, seed

    def __getitem__(self, step: int) -> tuple[Tensor, Targets]:
        rng = np.random.default_rng([self.seed, 0, step])
        positions = range(step * self.batch_size, (step + 1) * self.batch_size)
        views = [augmented(self.pool, self._index(position), self.augment, rng) for position in positions]
        images, boxes, class_ids = zip(*views, strict=True)
        image_ids = np.repeat(np.arange(len(views)), [len(ids) for ids in class_ids])
        arrays = image_ids, np.concatenate(class_ids), np.concatenate(boxes)
        return torch.from_numpy(np.stack(images)), Targets(*map(torch.from_numpy, arrays))

    def _index(self, position: int) -> int:
        epoch, place = divmod(position, len(self.pool))
        return int(_order(self.seed, epoch, len(self.pool))[place])

    def stream(self, first_step: int, device: torch.device) -> Iterator[tuple[Tensor, Targets]]:
        """Endless batches on `device`. On a CPU, threads would only take cores from the network."""
        steps = itertools.count(first_step)
        for images, targets in (parallel_map if device.type == "cuda" else map)(self.__getitem__, steps):
            yield (
                to_device(images, device),
                Targets(*(part.to(device, non_blocking=True) for part in targets)),
            )


@lru_cache(4)
def _order(seed: int, epoch: int, count: int) -> np.ndarray:
    return np.random.default_rng([seed, 1, epoch]).permutation(count)


def to_device(images: Tensor, device: torch.device) -> Tensor:
    """uint8 (N, H, W, 3) to float (N, 3, H, W) in 0..1, laid out channels last."""
    return images.to(device, non_blocking=True).permute(0, 3, 1, 2).float().div_(255)
