"""Batch norm over more images than one forward pass holds.

Over the ranks of a distributed training, this is synchronised batch norm. Over the mini-batches of one
optimiser step, whose weights are the same, it is CmBN (Bochkovskiy, Wang and Liao 2020).
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import batch_norm
from torch.overrides import TorchFunctionMode

from slimlab.models.losses.common import mean_over_ranks
from slimlab.training.ranks import world_size


class _MeanOverRanks(torch.autograd.Function):
    @staticmethod
    def forward(_: Any, values: Tensor) -> Tensor:
        return mean_over_ranks(values)

    @staticmethod
    def backward(_: Any, slopes: Tensor) -> Tensor:
        return mean_over_ranks(slopes)


class PooledNorms(TorchFunctionMode):
    """For one optimiser step. Enter it once for each of the `mini_batches` to pool."""

    def __init__(self, mini_batches: int) -> None:
        super().__init__()
        self.mini_batches, self._passes, self._call = mini_batches, 0, 0
        self._moments: dict[int, Tensor] = {}  # of each call in a pass: the sums of the earlier passes' two

    def __enter__(self) -> "PooledNorms":
        self._passes, self._call = self._passes % self.mini_batches + 1, 0
        return super().__enter__()

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        if func is batch_norm and kwargs and kwargs["training"]:
            return self._normalise(*args, **kwargs)
        return func(*args, **(kwargs or {}))

    def _normalise(self, x: Tensor, means: Tensor | None, variances: Tensor | None, **given: Any) -> Tensor:
        wide, axes = x.float(), [0, *range(2, x.ndim)]
        moments = torch.stack([wide.mean(axes), wide.square().mean(axes)])
        if world_size() > 1:
            moments = _MeanOverRanks.apply(moments)
        if self._passes > 1:  # their graphs are gone, so the earlier passes count as constants
            moments = moments + self._moments[self._call]
        self._moments[self._call], self._call = moments.detach(), self._call + 1
        mean, square = moments / self._passes
        variance = (square - mean.square()).clamp(min=0)
        if self._passes == self.mini_batches and means is not None and variances is not None:
            count = x.numel() // len(mean) * self._passes * world_size()
            means.lerp_(mean.detach(), given["momentum"])
            variances.lerp_(variance.detach() * count / max(1, count - 1), given["momentum"])

        weight, bias = given["weight"], given["bias"]
        scale = (variance + given["eps"]).rsqrt() * (1 if weight is None else weight)
        shift, shape = (0 if bias is None else bias) - mean * scale, (-1, *[1] * (x.ndim - 2))
        return torch.addcmul(shift.view(shape), wide, scale.view(shape)).to(x.dtype)
