"""The routes that a forward pass takes on a CPU, where torch's own are slow or wrong."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import pad
from torch.overrides import TorchFunctionMode

from slimlab.training.winograd import Winograd, gains_from_winograd

_Pair = tuple[int, ...]  # for rows and for columns


class _Concatenation(torch.autograd.Function):
    """Hands each part a dense gradient. On a view of few channels, an activation's is ten times as slow."""

    @staticmethod
    def forward(ctx: Any, *parts: Tensor) -> Tensor:
        ctx.channels = [part.shape[1] for part in parts]
        return torch.cat(parts, dim=1)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, ...]:
        parts = grad.split(ctx.channels, dim=1)
        return tuple(part.contiguous(memory_format=torch.channels_last) for part in parts)


class CpuKernels(TorchFunctionMode):
    """A context for one forward pass, which takes over its convolutions and concatenations."""

    def __init__(self) -> None:
        super().__init__()
        self._winograd = Winograd()

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        # nn.Conv2d passes all seven arguments by position. Its padding, the fifth, may also be a word.
        if func is torch.conv2d and len(args) == 7 and isinstance(args[4], tuple):
            return self._convolve(*args)
        if func is torch.cat and kwargs == {"dim": 1} and all(part.ndim == 4 for part in args[0]):
            return _Concatenation.apply(*args[0])
        return func(*args, **(kwargs or {}))

    def _convolve(
        self,
        x: Tensor,
        weight: Tensor,
        bias: Tensor | None,
        stride: _Pair,
        padding: _Pair,
        dilation: _Pair,
        groups: int,
    ) -> Tensor:
        if torch.is_autocast_enabled("cpu"):
            # On a map that is mostly padding, oneDNN leaves part of a bfloat16 kernel's gradient unwritten.
            if min(x.shape[2:]) <= 2 * max(padding):
                x = pad(x, [padding[-1], padding[-1], padding[0], padding[0]])
                padding = (0, 0)
        elif stride == padding == dilation == (1, 1) and groups == 1 and gains_from_winograd(x, weight):
            output = self._winograd(x, weight)
            return output if bias is None else output + bias[:, None, None]
        # The backward pass of a strided 1x1 on under 8 channels crashes torch 2.14 on AVX2 CPUs.
        if x.shape[1] < 8 and weight.shape[2:] == (1, 1) and padding == (0, 0):
            x = x[:, :, :: stride[0], :: stride[-1]]
            stride = (1, 1)
        return torch.conv2d(x, weight, bias, stride, padding, dilation, groups)
