"""Convolutions with their batch norms and activations."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from torch import Tensor, nn

from slimlab.models.graph.nodes import Activation, ConvStyle

ACTIVATIONS: dict[Activation, Callable[..., nn.Module]] = {
    "linear": nn.Identity,
    "leaky": partial(nn.LeakyReLU, 0.1),
    "relu": nn.ReLU,
    "mish": nn.Mish,
    "swish": nn.SiLU,
    "hard_swish": nn.Hardswish,
}


class ConvBlock(nn.Module):
    """Convolution, batch norm, activation."""

    def __init__(self, conv: nn.Conv2d, eps: float, act: nn.Module) -> None:
        super().__init__()
        self.conv = conv
        self.norm = nn.BatchNorm2d(conv.out_channels, eps)
        self.act = act

    def forward(self, x: Tensor) -> Tensor:
        return self.act(self.norm(self.conv(x)))


@dataclass(frozen=True)
class Convs:
    """Makes convolutions in one style. Call it for the usual one, with batch norm and activation."""

    style: ConvStyle

    def __call__(self, in_channels: int, out_channels: int, kernel: int = 1, stride: int = 1) -> nn.Module:
        if self.style.repconv and kernel == 3:
            return RepConv(in_channels, out_channels, stride, self)
        return self._block(in_channels, out_channels, kernel, stride, 1, self.activation())

    def linear(
        self, in_channels: int, out_channels: int, kernel: int = 1, stride: int = 1, groups: int = 1
    ) -> ConvBlock:
        """One without an activation."""
        return self._block(in_channels, out_channels, kernel, stride, groups, nn.Identity())

    def depthwise(self, channels: int) -> ConvBlock:
        """A 3x3 over each channel by itself."""
        return self._block(channels, channels, 3, 1, channels, self.activation())

    def activation(self) -> nn.Module:
        """It works in place."""
        return ACTIVATIONS[self.style.activation](inplace=True)

    def restyled(self, **changes: object) -> "Convs":
        """A maker whose style differs in these fields."""
        return Convs(self.style.model_copy(update=changes))

    def _block(
        self, in_channels: int, out_channels: int, kernel: int, stride: int, groups: int, act: nn.Module
    ) -> ConvBlock:
        padding = (kernel - 1) // 2
        conv = nn.Conv2d(in_channels, out_channels, kernel, stride, padding, groups=groups, bias=False)
        return ConvBlock(conv, self.style.norm_eps, act)


class RepConv(nn.Module):
    """3x3 + 1x1 + identity, each with its batch norm, that fuses into one 3x3 (Ding et al. 2021, RepVGG)."""

    def __init__(self, in_channels: int, out_channels: int, stride: int, convs: Convs) -> None:
        super().__init__()
        self.square = convs.linear(in_channels, out_channels, 3, stride)
        self.point = convs.linear(in_channels, out_channels, 1, stride)
        same_shape = in_channels == out_channels and stride == 1
        self.identity = nn.BatchNorm2d(in_channels, convs.style.norm_eps) if same_shape else None
        self.act = convs.activation()

    def forward(self, x: Tensor) -> Tensor:
        total = self.square(x) + self.point(x)
        if self.identity is not None:
            total = total + self.identity(x)
        return self.act(total)


def swap_in_relu(module: nn.Module) -> None:
    """Puts ReLU in place of each LeakyReLU, SiLU, hard-swish and Mish within `module`."""
    for name, layer in list(module.named_modules(remove_duplicate=False)):
        if isinstance(layer, nn.LeakyReLU | nn.SiLU | nn.Hardswish | nn.Mish):
            module.set_submodule(name, nn.ReLU(inplace=getattr(layer, "inplace", False)))
