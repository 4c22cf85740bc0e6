"""The gradient of one batch, over its mini-batches and over all ranks."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel

from slimlab.models.detector import Detector
from slimlab.models.losses.common import Targets, mean_over_ranks
from slimlab.models.spec import CUSTOM
from slimlab.training.distill import Teacher
from slimlab.training.hardware import fast_arithmetic
from slimlab.training.options import LoopOptions
from slimlab.training.pooled_norm import PooledNorms
from slimlab.training.ranks import world_size


class _Loss(nn.Module):
    """The model with its loss. DDP must see every use of a weight, and a loss can have weights of its own."""

    def __init__(self, model: Detector, teacher: Teacher | None, dtype: torch.dtype) -> None:
        super().__init__()
        self.model = model
        self.teacher = teacher
        self.dtype = dtype

    def forward(
        self, images: Tensor, targets: Sequence[Tensor], norms: AbstractContextManager[Any]
    ) -> Tensor:
        with fast_arithmetic(images.device, self.dtype), norms:
            maps = self.model(images)
            teacher_maps = self.teacher.model(images) if self.teacher else []
        loss = self.model.loss(maps, Targets(*targets))
        if self.teacher:
            loss = loss + self.teacher.loss(self.model.coder, maps, teacher_maps)
        return loss


class Objective:
    """Make a new one after pruning or unfreezing, which change the weights that DDP must watch."""

    def __init__(
        self, model: Detector, teacher: Teacher | None, dtype: torch.dtype, options: LoopOptions
    ) -> None:
        self.options = options
        self.loss: Any = _Loss(model, teacher, dtype)
        if world_size() > 1:
            self.loss = DistributedDataParallel(
                self.loss, find_unused_parameters=model.card.spec.name == CUSTOM
            )

    def backward(self, images: Tensor, targets: Targets, scaler: torch.amp.GradScaler) -> Tensor:
        """Adds the batch's gradients to those of the weights, and returns its loss."""
        count = self.options.mini_batches
        norms = self._norm_context()
        losses = []
        for index in range(count):
            own_images, own_targets = _mini_batch(images, targets, index, count)
            # The ranks exchange their gradients once, after the last mini-batch.
            defers_exchange = world_size() > 1 and index < count - 1
            with self.loss.no_sync() if defers_exchange else nullcontext():
                loss = self.loss(own_images, tuple(own_targets), norms) / count
                scaler.scale(loss).backward()
            losses.append(loss.detach())
        return mean_over_ranks(torch.stack(losses).sum())

    def _norm_context(self) -> AbstractContextManager[Any]:
        """How batch norms gather their statistics in one step."""
        if self.options.cmbn:
            return PooledNorms(self.options.mini_batches)
        if world_size() > 1:
            return PooledNorms(mini_batches=1)
        return nullcontext()


def _mini_batch(images: Tensor, targets: Targets, index: int, count: int) -> tuple[Tensor, Targets]:
    """One of `count` equal parts of a batch."""
    if count == 1:
        return images, targets
    size = len(images) // count
    start = index * size
    is_own = targets.image_ids // size == index
    own_targets = Targets(
        image_ids=targets.image_ids[is_own] - start,
        class_ids=targets.class_ids[is_own],
        boxes_xyxy=targets.boxes_xyxy[is_own],
    )
    return images[start : start + size], own_targets
