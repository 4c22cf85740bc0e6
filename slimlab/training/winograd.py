"""Faster float32 training on CPUs: wide 3x3 convolutions as Winograd F(4x4, 3x3) (Lavin and Gray 2016).

A 4x4 tile of output costs 36 multiplications for each pair of channels instead of 144, and they
become 36 matrix products. torch's CPU convolutions compute all 144.
`benchmarks/training_speed.py --winograd` measures what that gains.
"""

import math
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import pad

# Below these, the transforms cost more than the products save.
MIN_CHANNELS = 64
MIN_TILES = 32
MAX_PADDED_AREA = 1.6  # of a map that is padded to whole tiles, as a multiple of its own


def _both_axes(rows: list[list[float]]) -> Tensor:
    """The matrix that applies a transform to the rows and the columns of a flattened tile."""
    matrix = torch.tensor(rows, dtype=torch.float32)
    return torch.kron(matrix, matrix)


# The paper's B^T, G and A^T.
# fmt: off
_INPUT = _both_axes([[4, 0, -5, 0, 1, 0], [0, -4, -4, 1, 1, 0], [0, 4, -4, -1, 1, 0],
                     [0, -2, -1, 2, 1, 0], [0, 2, -1, -2, 1, 0], [0, 4, 0, -5, 0, 1]])
_KERNEL = _both_axes([[1 / 4, 0, 0], [-1 / 6, -1 / 6, -1 / 6], [-1 / 6, 1 / 6, -1 / 6],
                      [1 / 24, 1 / 12, 1 / 6], [1 / 24, -1 / 12, 1 / 6], [0, 0, 1]])
_OUTPUT = _both_axes([[1, 1, 1, 1, 1, 0], [0, 1, -1, 2, -2, 0], [0, 1, 1, 4, 4, 0], [0, 1, -1, 8, -8, 1]])
# fmt: on


def _transform(matrix: Tensor, tiles: Tensor) -> Tensor:
    """`matrix` times each tile. Many small products stay in cache, and are twice as fast as one wide one."""
    return torch.bmm(matrix.expand(len(tiles), -1, -1), tiles)


def _tile_grid(height: int, width: int) -> tuple[int, int]:
    """The rows and columns of 4x4 tiles that cover a map."""
    return math.ceil(height / 4), math.ceil(width / 4)


class _InputTiles(torch.autograd.Function):
    """(N, C, H, W) to its transformed, overlapping 6x6 tiles: (tiles, 36, C)."""

    @staticmethod
    def forward(ctx: Any, x: Tensor) -> Tensor:
        ctx.shape = x.shape
        _, channels, height, width = x.shape
        rows, columns = _tile_grid(height, width)
        # The convolution's border of one pixel, and then enough for whole tiles.
        right = 1 + 4 * columns - width
        bottom = 1 + 4 * rows - height
        padded = pad(x.permute(0, 2, 3, 1), (0, 0, 1, right, 1, bottom))
        tiles = padded.unfold(1, 6, 4).unfold(2, 6, 4)  # (N, rows, columns, C, 6, 6)
        return _transform(_INPUT, tiles.permute(0, 1, 2, 4, 5, 3).reshape(-1, 36, channels))

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> Tensor:
        count, channels, height, width = ctx.shape
        rows, columns = _tile_grid(height, width)
        tiles = _transform(_INPUT.T, grad).view(count, rows, columns, 6, 6, channels).transpose(2, 3)
        # A tile reaches two pixels into those below and to the right of it. These four block additions
        # are many times faster than autograd's own way back through `unfold`.
        total = grad.new_zeros(count, rows + 1, 4, columns + 1, 4, channels)
        total[:, :-1, :, :-1] = tiles[:, :, :4, :, :4]
        total[:, 1:, :2, :-1] += tiles[:, :, 4:, :, :4]
        total[:, :-1, :, 1:, :2] += tiles[:, :, :4, :, 4:]
        total[:, 1:, :2, 1:, :2] += tiles[:, :, 4:, :, 4:]
        padded = total.view(count, 4 * rows + 4, 4 * columns + 4, channels)
        return padded[:, 1 : height + 1, 1 : width + 1].contiguous().permute(0, 3, 1, 2)


class Winograd:
    """The 3x3 convolutions of one forward pass, with a stride, padding and dilation of 1 and no groups."""

    def __init__(self) -> None:
        self._last: tuple[Tensor, int, Tensor] | None = None  # an input, its version and its tiles

    def __call__(self, x: Tensor, weight: Tensor) -> Tensor:
        """Convolves `x` (N, C, H, W) with `weight` (K, C, 3, 3), and gives (N, K, H, W)."""
        count, in_channels, height, width = x.shape
        rows, columns = _tile_grid(height, width)
        input_tiles = self._input_tiles(x)  # (tiles, 36, C)
        flat_kernels = weight.permute(1, 2, 3, 0).reshape(in_channels, 9, -1).contiguous()
        kernel_tiles = _transform(_KERNEL, flat_kernels)  # (C, 36, K)
        products = torch.bmm(input_tiles.transpose(0, 1), kernel_tiles.transpose(0, 1))  # (36, tiles, K)
        output_tiles = _transform(_OUTPUT, products.transpose(0, 1))  # (tiles, 16, K)

        by_row = output_tiles.view(count, rows, columns, 4, 4, -1).transpose(2, 3)
        output = by_row.reshape(count, 4 * rows, 4 * columns, -1)
        if height % 4 or width % 4:
            output = output[:, :height, :width].contiguous()
        return output.permute(0, 3, 1, 2)

    def _input_tiles(self, x: Tensor) -> Tensor:
        """Both halves of a split convolution read one input, and share its transform."""
        if self._last is not None:
            last_input, last_version, last_tiles = self._last
            if last_input is x and last_version == x._version:
                return last_tiles
        tiles = _InputTiles.apply(x)
        self._last = (x, x._version, tiles)
        return tiles


def gains_from_winograd(x: Tensor, weight: Tensor) -> bool:
    """Whether the kernel is 3x3, and the layer wide and large enough."""
    if weight.shape[2:] != (3, 3):
        return False
    count, in_channels, height, width = x.shape
    rows, columns = _tile_grid(height, width)
    is_wide = in_channels >= MIN_CHANNELS and 2 * len(weight) >= MIN_CHANNELS
    has_enough_tiles = count * height * width // 16 >= MIN_TILES
    fills_its_tiles = 16 * rows * columns <= MAX_PADDED_AREA * height * width
    return is_wide and has_enough_tiles and fills_its_tiles
