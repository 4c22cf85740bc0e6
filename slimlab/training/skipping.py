"""A step whose loss or gradient is not finite is skipped. When that persists, the training fails."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import nn

from slimlab.core.errors import SlimlabError

MAX_SKIPPED_IN_A_ROW = 10


@dataclass
class SkippedSteps:
    """The count of a training's skipped steps."""

    total: int = 0
    in_a_row: int = 0
    cause: str = ""  # of the latest

    def add(self, loss: float, gradient_norm: float) -> None:
        """Counts one, and fails if there were too many in a row."""
        self.total += 1
        self.in_a_row += 1
        self.cause = f"the gradient is {gradient_norm}" if math.isfinite(loss) else f"the loss is {loss}"
        if self.in_a_row >= MAX_SKIPPED_IN_A_ROW:
            raise SlimlabError(f"{self.cause} in {self.in_a_row} steps in a row; lower learning_rate")

    def check_share(self, steps: int) -> None:
        """Fails if most of the `steps` so far were skipped."""
        if 2 * self.total > steps:
            raise SlimlabError(f"{self.cause} in {self.total} of {steps} steps; lower learning_rate")


def back_up_buffers(model: nn.Module) -> Callable[[], None]:
    """Returns a function that undoes what forward passes do to batch-norm statistics and other buffers."""
    backups = [(buffer, buffer.clone()) for buffer in model.buffers()]

    @torch.no_grad()
    def restore() -> None:
        for buffer, backup in backups:
            buffer.copy_(backup)

    return restore
