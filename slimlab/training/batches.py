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
# Each kind of random choice has its own streams of the seed.
_AUGMENT_STREAM = 0
_ORDER_STREAM = 1
_SIZE_STREAM = 2


class Batches:
    """Augmented batches of `views`. `has_mosaic` tells whether a step may use mosaics."""

    def __init__(
        self, views: Sequence[Resized], options: LoopOptions, seed: int, has_mosaic: Callable[[int], bool]
    ) -> None:
        self.pool = oversampled(views, options.oversample)
        self.options = options
        self.seed = seed
        self.has_mosaic = has_mosaic
        self._without_mosaic = options.augment.model_copy(update={"mosaic": 0})

    def get(self, step: int, whole: bool = False) -> tuple[Tensor, Targets]:
        """Images, as uint8 (N, H, W, 3), and their labels: this process's share, or the `whole` batch."""
        augment = self.options.augment if self.has_mosaic(step) else self._without_mosaic
        size = self._image_size(step)
        # A position counts the images that the training has drawn before.
        positions = range(step * self.options.batch_size, (step + 1) * self.options.batch_size)
        if not whole:
            positions = positions[rank() :: world_size()]

        examples = []
        for position in positions:
            rng = np.random.default_rng([self.seed, _AUGMENT_STREAM, position])
            examples.append(augmented(self.pool, self._pool_index(position), augment, rng, size))
        images, boxes_xyxy, class_ids = zip(*examples, strict=True)

        label_counts = [len(ids) for ids in class_ids]
        targets = Targets(
            image_ids=torch.from_numpy(np.repeat(np.arange(len(images)), label_counts)),
            class_ids=torch.from_numpy(np.concatenate(class_ids)),
            boxes_xyxy=torch.from_numpy(np.concatenate(boxes_xyxy)),
        )
        return torch.from_numpy(np.stack(images)), targets

    def stream(self, first_step: int, device: torch.device) -> Iterator[tuple[Tensor, Targets]]:
        """Endless batches on `device`, with the images as `to_device` gives them.

        For a GPU, threads prepare them in pinned memory, from which a copy does not wait for the last step.
        On a CPU, threads would only take cores from the network.
        """
        steps = itertools.count(first_step)
        batches = parallel_map(self._get_pinned, steps) if device.type == "cuda" else map(self.get, steps)
        for images, targets in batches:
            targets_on_device = Targets(*(part.to(device, non_blocking=True) for part in targets))
            yield to_device(images, device), targets_on_device

    def _get_pinned(self, step: int) -> tuple[Tensor, Targets]:
        images, targets = self.get(step)
        return images.pin_memory(), Targets(*(part.pin_memory() for part in targets))

    def _image_size(self, step: int) -> int:
        """A multiple of 32, which `multi_scale` varies from step to step."""
        rng = np.random.default_rng([self.seed, _SIZE_STREAM, step])
        zoom = 1 + self.options.augment.multi_scale * rng.uniform(-1, 1)
        usual_size = sides_of(self.pool[0].letterbox.size)[0]
        return max(64, 32 * round(zoom * usual_size / 32))

    def _pool_index(self, position: int) -> int:
        epoch, position_in_epoch = divmod(position, len(self.pool))
        return int(_epoch_order(self.seed, epoch, len(self.pool))[position_in_epoch])


def oversampled(views: Sequence[Resized], power: float) -> Sequence[Resized]:
    """Repeats each image by how much rarer than the commonest class its rarest is, to this power."""
    if not power:
        return views
    class_counts = np.bincount(np.concatenate([view.class_ids for view in views]))
    commonest = class_counts.max()
    rarest_by_view = np.array([class_counts[view.class_ids].min(initial=commonest) for view in views])
    repeats = np.minimum((commonest / rarest_by_view) ** power, MAX_REPEATS).round().astype(int)
    pool = []
    for view, count in zip(views, repeats.tolist(), strict=True):
        pool += [view] * count
    return pool


@lru_cache(4)
def _epoch_order(seed: int, epoch: int, count: int) -> np.ndarray:
    return np.random.default_rng([seed, _ORDER_STREAM, epoch]).permutation(count)


def to_device(images: Tensor, device: torch.device) -> Tensor:
    """uint8 (N, H, W, 3) to float (N, 3, H, W) in 0..1, laid out channels last."""
    return images.to(device, non_blocking=True).permute(0, 3, 1, 2).float().div_(255)
