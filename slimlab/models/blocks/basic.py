"""Convolution blocks shared by backbones, necks and heads."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor, nn

leaky_relu = partial(nn.LeakyReLU, 0.1, inplace=True)


class ConvBlock(nn.Module):
    """Convolution, batch norm, activation."""

    def __init__(self, conv: nn.Conv2d, eps: float, act: nn.Module) -> None:
        super().__init__()
        self.conv = conv
        self.norm = nn.BatchNorm2d(conv.out_channels, eps)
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
        if isinstance(layer, nn.LeakyReLU | nn.SiLU | nn.Hardswish | nn.Mish):
            model.set_submodule(name, nn.ReLU(inplace=getattr(layer, "inplace", False)))


@dataclass(frozen=True)
class Convs:
    """Makes the convolutions of one model."""

    width: float = 1.0
    act: Callable[[], nn.Module] = leaky_relu
    eps: float = 1e-5
    repconv: bool = False

    def channels(self, at_full_width: float) -> int:
        """A multiple of 16, so that both halves of a split stay multiples of 8."""
        return max(16, round(at_full_width * self.width / 16) * 16)

    def __call__(self, in_channels: int, out_channels: int, kernel: int = 1, stride: int = 1) -> nn.Module:
        if self.repconv and kernel == 3:
            return RepConv(in_channels, out_channels, stride, self)
        return self.linear(in_channels, out_channels, kernel, stride, act=self.act())

    def linear(
        self,
        in_channels: int,
        out_channels: int,
        kernel: int = 1,
        stride: int = 1,
        groups: int = 1,
        act: nn.Module | None = None,
    ) -> ConvBlock:
        padding = (kernel - 1) // 2
        conv = nn.Conv2d(in_channels, out_channels, kernel, stride, padding, groups=groups, bias=False)
        return ConvBlock(conv, self.eps, act or nn.Identity())


class RepConv(nn.Module):
    """3x3 + 1x1 + identity, each with its batch norm, that fuses into one 3x3 (Ding et al. 2021, RepVGG)."""

    def __init__(self, in_channels: int, out_channels: int, stride: int, convs: Convs) -> None:
        super().__init__()
        self.square = convs.linear(in_channels, out_channels, 3, stride)
        self.point = convs.linear(in_channels, out_channels, 1, stride)
        same_shape = in_channels == out_channels and stride == 1
        self.identity = nn.BatchNorm2d(in_channels, convs.eps) if same_shape else None
        self.act = convs.act()

    def forward(self, x: Tensor) -> Tensor:
        total = self.square(x) + self.point(x)
        return self.act(total if self.identity is None else total + self.identity(x))


class Residual(nn.Sequential):
    def forward(self, x: Tensor) -> Tensor:
        return x + super().forward(x)
