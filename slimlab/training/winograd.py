"""Faster float32 training on CPUs: wide 3x3 convolutions as Winograd F(4x4, 3x3) (Lavin and Gray 2016).

A 4x4 tile of output costs 36 multiplications for each pair of channels instead of 144, and they
become 36 matrix products. torch's CPU convolutions compute all 144.
"""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import pad

# Below these, the transforms cost more than the products save.
MIN_CHANNELS = 64
MIN_TILES = 32


def _both_axes(rows: list[list[float]]) -> Tensor:
    matrix = torch.tensor(rows, dtype=torch.float32)
    return torch.kron(matrix, matrix)


# fmt: off
_INPUT = _both_axes([[4, 0, -5, 0, 1, 0], [0, -4, -4, 1, 1, 0], [0, 4, -4, -1, 1, 0],
                     [0, -2, -1, 2, 1, 0], [0, 2, -1, -2, 1, 0], [0, 4, 0, -5, 0, 1]])
_KERNEL = _both_axes([[1 / 4, 0, 0], [-1 / 6, -1 / 6, -1 / 6], [-1 / 6, 1 / 6, -1 / 6],
                      [1 / 24, 1 / 12, 1 / 6], [1 / 24, -1 / 12, 1 / 6], [0, 0, 1]])
_OUTPUT = _both_axes([[1, 1, 1, 1, 1, 0], [0, 1, -1, 2, -2, 0], [0, 1, 1, 4, 4, 0], [0, 1, -1, 8, -8, 1]])
# fmt: on


def _each(matrix: Tensor, tiles: Tensor) -> Tensor:
    """`matrix` times each tile. Many small products stay in cache, and are twice as fast as one wide one."""
    return torch.bmm(matrix.expand(len(tiles), -1, -1), tiles)


class _Tiles(torch.autograd.Function):
    """(N, C, H, W) to its transformed, overlapping 6x6 tiles: (tiles, 36, C)."""

    @staticmethod
    def forward(ctx: Any, x: Tensor) -> Tensor:
        ctx.shape = _, channels, height, width = x.shape
        padded = pad(x.permute(0, 2, 3, 1), (0, 0, 1, 1 + -width % 4, 1, 1 + -height % 4))
        tiles = padded.unfold(1, 6, 4).unfold(2, 6, 4).permute(0, 1, 2, 4, 5, 3)
        return _each(_INPUT, tiles.reshape(-1, 36, channels))

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> Tensor:
        # Four block additions; autograd's own way back through `unfold` is many times slower.
        count, channels, height, width = ctx.shape
        rows, columns = -(-height // 4), -(-width // 4)
        tiles = _each(_INPUT.T, grad).view(count, rows, columns, 6, 6, channels).transpose(2, 3)
        total = grad.new_zeros(count, rows + 1, 4, columns + 1, 4, channels)
        total[:, :-1, :, :-1] = tiles[:, :, :4, :, :4]
        total[:, 1:, :2, :-1] += tiles[:, :, 4:, :, :4]
        total[:, :-1, :, 1:, :2] += tiles[:, :, :4, :, 4:]
        total[:, 1:, :2, 1:, :2] += tiles[:, :, 4:, :, 4:]
        padded = total.view(count, 4 * rows + 4, 4 * columns + 4, channels)
        return padded[:, 1 : height + 1, 1 : width + 1].contiguous().permute(0, 3, 1, 2)


class Winograd:
    """The convolutions of one forward pass."""

    def __init__(self) -> None:
        self._last: tuple[Tensor, int, Tensor] | None = None

    def __call__(self, x: Tensor, weight: Tensor) -> Tensor:
        count, in_channels, height, width = x.shape
        rows, columns = -(-height // 4), -(-width // 4)
        # Both halves of a split convolution read one input, and share its transform.
        if self._last is None or self._last[0] is not x or self._last[1] != x._version:
            self._last = x, x._version, _Tiles.apply(x)
        kernels = _each(_KERNEL, weight.permute(1, 2, 3, 0).reshape(in_channels, 9, -1).contiguous())
        products = torch.bmm(self._last[2].transpose(0, 1), kernels.transpose(0, 1)).transpose(0, 1)
        joined = _each(_OUTPUT, products).view(count, rows, columns, 4, 4, -1).transpose(2, 3)
        output = joined.reshape(count, 4 * rows, 4 * columns, -1)
        if height % 4 or width % 4:
            output = output[:, :height, :width].contiguous()
        return output.permute(0, 3, 1, 2)


def gains_from_winograd(x: Tensor, weight: Tensor, geometry: tuple[Any, ...]) -> bool:
    """`geometry` is the stride, padding, dilation and groups."""
    if weight.shape[2:] != (3, 3) or geometry != ((1, 1), (1, 1), (1, 1), 1):
        return False
    count, in_channels, height, width = x.shape
    tiles = count * height * width // 16
    fills_its_tiles = (height + -height % 4) * (width + -width % 4) <= 1.6 * height * width
    return min(in_channels, 2 * len(weight)) >= MIN_CHANNELS and tiles >= MIN_TILES and fills_its_tiles
