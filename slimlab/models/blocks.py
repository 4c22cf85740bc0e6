"""Convolution blocks shared by backbones and necks."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

LEAKY_SLOPE = 0.1


class ConvBlock(nn.Module):
    """Convolution, batch norm, activation."""

    def __init__(self, in_channels: int, out_channels: int, kernel: int, stride: int, act: nn.Module) -> None:
        super().__init__()
        self.conv = nn.Conv2d(in_channels, out_channels, kernel, stride, kernel // 2, bias=False)
        self.norm = nn.BatchNorm2d(out_channels)
        self.act = act

    def forward(self, x: Tensor) -> Tensor:
        return self.act(self.norm(self.conv(x)))


class Removed(nn.Module):
    """Stands where pruning took out a whole branch. It gives nothing, which `join` passes over."""

    def forward(self, _: Tensor | None) -> None:
        return None


def join(*parts: Tensor | None) -> Tensor:
    """Concatenates the channels of the branches that are left."""
    left = [part for part in parts if part is not None]
    return torch.cat(left, dim=1) if len(left) > 1 else left[0]


def use_relu(model: nn.Module) -> None:
    """ReLU is the one activation that an INT8 convolution applies for free, as it clamps its output."""
    for name, layer in list(model.named_modules(remove_duplicate=False)):
        if isinstance(layer, nn.LeakyReLU | nn.SiLU | nn.Hardswish):
            model.set_submodule(name, nn.ReLU(inplace=True))


class RepConv(nn.Module):
    """3x3 + 1x1 + identity, each with its batch norm, that fuses into one 3x3 (Ding et al. 2021, RepVGG)."""

    def __init__(self, in_channels: int, out_channels: int, stride: int, act: nn.Module) -> None:
        super().__init__()
        self.square = ConvBlock(in_channels, out_channels, 3, stride, nn.Identity())
        # Not a strided 1x1: with under 8 input channels, its backward pass crashes torch 2.14 on AVX2 CPUs.
        self.subsample = nn.AvgPool2d(1, stride) if stride > 1 else nn.Identity()
        self.point = ConvBlock(in_channels, out_channels, 1, 1, nn.Identity())
        self.identity = nn.BatchNorm2d(in_channels) if in_channels == out_channels and stride == 1 else None
        self.act = act

    def forward(self, x: Tensor) -> Tensor:
        total = self.square(x) + self.point(self.subsample(x))
        return self.act(total if self.identity is None else total + self.identity(x))


@dataclass(frozen=True)
class Convs:
    """Makes the LeakyReLU convolutions of one model."""

    width: float = 1.0
    repconv: bool = False

    def channels(self, at_full_width: int) -> int:
        """A multiple of 16, so that both halves of a split stay multiples of 8."""
        return max(16, round(at_full_width * self.width / 16) * 16)

    def __call__(self, in_channels: int, out_channels: int, kernel: int, stride: int = 1) -> nn.Module:
        act = nn.LeakyReLU(LEAKY_SLOPE, inplace=True)
        if self.repconv and kernel == 3:
            return RepConv(in_channels, out_channels, stride, act)
        return ConvBlock(in_channels, out_channels, kernel, stride, act)


class TinyCspBlock(nn.Module):
    """YOLOv4-tiny's block, before its pooling: C channels in; 2C out, and the C of the 1x1 as a tap.

    Darknet splits one 3x3's output. Two convs of half the width compute the same, and can be pruned apart.
    """

    # Sets of children that reach the rest of the network only through `join`, so that each set can go.
    branches = (("bypass",), ("second",), ("first", "second", "merge"))

    def __init__(self, in_channels: int, channels: int, convs: Convs) -> None:
        super().__init__()
        half = channels // 2
        self.bypass = convs(in_channels, half, 3)
        self.entry = convs(in_channels, half, 3)
        self.first = convs(half, half, 3)
        self.second = convs(half, half, 3)
        self.merge = convs(channels, channels, 1)

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor | None]:
        bypass, entry = self.bypass(x), self.entry(x)
        first = self.first(entry)
        merged = None if first is None else self.merge(join(self.second(first), first))
        return join(bypass, entry, merged), merged
