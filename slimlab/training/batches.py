"""Training batches. Each follows from the seed and its step alone, so a resumed run sees the same ones."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

import numpy as np
import torch
from torch import Tensor

from slimlab.core.parallel import parallel_map
from slimlab.data.augment.geometric import augmented
from slimlab.data.resized import Resized
from slimlab.inference.letterbox import sides_of
from slimlab.models.losses.common import Targets
from slimlab.training.options import LoopOptions
from slimlab.training.ranks import rank, world_size

MAX_REPEATS = 8


class Batches:
    def __init__(
        self, views: Sequence[Resized], options: LoopOptions, seed: int, has_mosaic: Callable[[int], bool]
    ) -> None:
        """`has_mosaic` tells it for a step."""
        self.pool = oversampled(views, options.oversample)
        self.options, self.seed, self.has_mosaic = options, seed, has_mosaic
        self._unjoined = options.augment.model_copy(update={"mosaic": 0})

    def get(self, step: int, whole: bool = False) -> tuple[Tensor, Targets]:
        """This rank's images of each mini-batch, or the `whole` batch."""
        augment = self.options.augment if self.has_mosaic(step) else self._unjoined
        zoom = 1 + augment.multi_scale * np.random.default_rng([self.seed, 2, step]).uniform(-1, 1)
        size = max(64, 32 * round(zoom * sides_of(self.pool[0].letterbox.size)[0] / 32))
        positions = range(step * self.options.batch_size, (step + 1) * self.options.batch_size)
        views = [
            augmented(
                self.pool, self._index(place), augment, np.random.default_rng([self.seed, 0, place]), size
            )
            for place in (positions if whole else positions[rank() :: world_size()])
        ]
        images, boxes, class_ids = zip(*views, strict=True)
        image_ids = np.repeat(np.arange(len(views)), [len(ids) for ids in class_ids])
        arrays = image_ids, np.concatenate(class_ids), np.concatenate(boxes)
        return torch.from_numpy(np.stack(images)), Targets(*map(torch.from_numpy, arrays))

    def _index(self, position: int) -> int:
        epoch, place = divmod(position, len(self.pool))
        return int(_order(self.seed, epoch, len(self.pool))[place])

    def stream(self, first_step: int, device: torch.device) -> Iterator[tuple[Tensor, Targets]]:
        """Endless batches on `device`.

        For a GPU, threads prepare them in pinned memory, from which a copy does not wait for the last step.
        On a CPU, threads would only take cores from the network.
        """

        def pinned(step: int) -> tuple[Tensor, Targets]:
            images, targets = self.get(step)
            return images.pin_memory(), Targets(*(part.pin_memory() for part in targets))

        steps = itertools.count(first_step)
        for images, targets in parallel_map(pinned, steps) if device.type == "cuda" else map(self.get, steps):
            yield (
                to_device(images, device),
                Targets(*(part.to(device, non_blocking=True) for part in targets)),
            )


def oversampled(views: Sequence[Resized], power: float) -> Sequence[Resized]:
    """An image is repeated by how much rarer than the commonest class its rarest is, to this power."""
    if not power:
        return views
    counts = np.bincount(np.concatenate([view.class_ids for view in views]))
    rarities = np.array([counts.max() / counts[view.class_ids].min(initial=counts.max()) for view in views])
    repeats = np.minimum(rarities**power, MAX_REPEATS).round().astype(int)
    return [view for view, count in zip(views, repeats, strict=True) for _ in range(count)]


@lru_cache(4)
def _order(seed: int, epoch: int, count: int) -> np.ndarray:
    return np.random.default_rng([seed, 1, epoch]).permutation(count)


def to_device(images: Tensor, device: torch.device) -> Tensor:
    """uint8 (N, H, W, 3) to float (N, 3, H, W) in 0..1, laid out channels last."""
    return images.to(device, non_blocking=True).permute(0, 3, 1, 2).float().div_(255)
