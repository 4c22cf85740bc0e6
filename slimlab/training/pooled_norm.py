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
    def backward(_: Any, grad: Tensor) -> Tensor:
        return mean_over_ranks(grad)


class PooledNorms(TorchFunctionMode):
    """For one optimiser step. Enter it once for each of the `mini_batches` to pool."""

    def __init__(self, mini_batches: int) -> None:
        super().__init__()
        self.mini_batches = mini_batches
        self._passes = 0  # that are pooled, the present one included
        self._norm_index = 0  # counts the batch norms that the present pass has called
        self._moment_sums: dict[int, Tensor] = {}  # of each of them, over the passes so far

    def __enter__(self) -> "PooledNorms":
        if self._passes == self.mini_batches:
            self._passes = 0
        self._passes += 1
        self._norm_index = 0
        return super().__enter__()

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        if func is batch_norm and kwargs and kwargs["training"]:
            return self._normalise(*args, **kwargs)
        return func(*args, **(kwargs or {}))

    def _normalise(
        self,
        x: Tensor,
        running_mean: Tensor | None,
        running_var: Tensor | None,
        *,
        weight: Tensor | None,
        bias: Tensor | None,
        training: bool,
        momentum: float,
        eps: float,
    ) -> Tensor:
        """torch's `batch_norm` of `x` (N, C, ...), with the pooled statistics."""
        x_float = x.float()
        mean, mean_square = self._pooled_moments(x_float)
        variance = (mean_square - mean.square()).clamp(min=0)

        is_last_pass = self._passes == self.mini_batches
        if is_last_pass and running_mean is not None and running_var is not None:
            count = x.numel() // len(mean) * self._passes * world_size()
            unbiased_variance = variance.detach() * count / max(1, count - 1)
            running_mean.lerp_(mean.detach(), momentum)
            running_var.lerp_(unbiased_variance, momentum)

        scale = (variance + eps).rsqrt()
        if weight is not None:
            scale = scale * weight
        shift = -mean * scale if bias is None else bias - mean * scale
        by_channel = [-1] + [1] * (x.ndim - 2)
        return torch.addcmul(shift.view(by_channel), x_float, scale.view(by_channel)).to(x.dtype)

    def _pooled_moments(self, x: Tensor) -> Tensor:
        """Each channel's mean and mean square, as (2, C), over all ranks and the passes so far."""
        all_but_channels = [0, *range(2, x.ndim)]
        moments = torch.stack([x.mean(all_but_channels), x.square().mean(all_but_channels)])
        if world_size() > 1:
            moments = _MeanOverRanks.apply(moments)
        if self._passes > 1:  # their graphs are gone, so the earlier passes count as constants
            moments = moments + self._moment_sums[self._norm_index]
        self._moment_sums[self._norm_index] = moments.detach()
        self._norm_index += 1
        return moments / self._passes
