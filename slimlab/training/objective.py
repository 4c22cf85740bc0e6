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
    """DDP must see every use of a weight, and a loss can have weights of its own."""

    def __init__(self, model: Detector, teacher: Teacher | None, dtype: torch.dtype) -> None:
        super().__init__()
        self.model, self.teacher, self.dtype = model, teacher, dtype

    def forward(
        self, images: Tensor, targets: Sequence[Tensor], norms: AbstractContextManager[Any]
    ) -> Tensor:
        with fast_arithmetic(images.device, self.dtype), norms:
            maps = self.model(images)
            taught = self.teacher.model(images) if self.teacher else []
        loss = self.model.loss(maps, Targets(*targets))
        return loss + self.teacher.loss(self.model.coder, maps, taught) if self.teacher else loss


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
        """Adds to the weights' gradients, and returns the loss."""
        count, cmbn = self.options.mini_batches, self.options.cmbn
        norms = PooledNorms(count if cmbn else 1) if cmbn or world_size() > 1 else nullcontext()
        size, losses = len(images) // count, []
        for index in range(count):
            own = slice(None) if count == 1 else targets.image_ids // size == index
            labels = targets.image_ids[own] - index * size, targets.class_ids[own], targets.boxes_xyxy[own]
            with self.loss.no_sync() if world_size() > 1 and index < count - 1 else nullcontext():
                loss = self.loss(images[index * size : (index + 1) * size], labels, norms) / count
                scaler.scale(loss).backward()
            losses.append(loss.detach())
        return mean_over_ranks(torch.stack(losses).sum())
