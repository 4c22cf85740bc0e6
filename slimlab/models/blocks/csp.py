"""Blocks that split their channels, work on one part, and join them again.

Where the published block splits one convolution's output, these have a convolution for each part. That
computes the same, and lets the parts be pruned apart. `branches` lists the sets of a block's children that
reach the rest of the network only through `join`, so that each set can go.
"""

from collections.abc import Sequence
from typing import Literal

from torch import Tensor, nn

from slimlab.models.blocks.basic import join
from slimlab.models.blocks.convs import Convs
from slimlab.models.blocks.slot import Repeats, Slot
from slimlab.models.blocks.units import SpConvBottleneck, bottleneck


class TinyCspBlock(nn.Module):
    """YOLOv4-tiny's block, before its pooling. It gives 2C channels, and the C of its 1x1 as a tap."""

    branches = (("bypass",), ("second",), ("first", "second", "merge"))

    def __init__(self, in_channels: int, channels: int, convs: Convs) -> None:
        super().__init__()
        half = channels // 2
        self.bypass = convs(in_channels, half, 3)
        self.entry = convs(in_channels, half, 3)
        self.first = convs(half, half, 3)
        self.second = convs(half, half, 3)
        self.merge = convs(channels, channels)

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor | None]:
        bypass = self.bypass(x)
        entry = self.entry(x)
        first = self.first(entry)
        merged = None if first is None else self.merge(join(self.second(first), first))
        return join(bypass, entry, merged), merged


def tiny_csp(slot: Slot) -> nn.Module:
    """See `TinyCspBlock`."""
    joined, tap = slot.outputs
    if tap.channels % 2 or joined.channels != 2 * tap.channels:
        raise ValueError("its second output needs an even number of channels, and its first twice as many")
    return TinyCspBlock(slot.in_channels, tap.channels, slot.convs)


class Csp(nn.Module):
    """A chain of units beside a bypass (Wang et al. 2020, CSPNet): BottleneckCSP, C3k, RepNCSP and C2PSA."""

    branches = (("bypass",), ("main",))

    def __init__(self, main: Sequence[nn.Module], bypass: nn.Module, merge: nn.Module) -> None:
        super().__init__()
        self.main = nn.Sequential(*main)
        self.bypass = bypass
        self.merge = merge

    @classmethod
    def around(cls, units: Sequence[nn.Module], in_channels: int, out_channels: int, convs: Convs) -> "Csp":
        """The units take and give half of `out_channels`."""
        half = out_channels // 2
        entry = convs(in_channels, half)
        bypass = convs(in_channels, half)
        return cls([entry, *units], bypass, merge=convs(2 * half, out_channels))

    def forward(self, x: Tensor) -> Tensor:
        return self.merge(join(self.main(x), self.bypass(x)))


def bottleneck_csp(
    slot: Slot, unit: Literal["plain", "residual", "spconv"], repeats: Repeats = 1, bare_bypass: bool = False
) -> nn.Module:
    """YOLOv5's BottleneckCSP. With `bare_bypass` it is Yang et al.'s BCSP1, whose bypass has no convolution.

    Its two paths end in LeakyReLU, unless the style is ReLU. The batch norm that they share in the published
    block is one for each, which computes the same.
    """
    convs = slot.convs
    path_ends = convs if convs.style.activation == "relu" else convs.restyled(activation="leaky")
    half = slot.out_channels // 2

    def new_unit() -> nn.Module:
        if unit == "spconv":
            return SpConvBottleneck(half, convs)
        return bottleneck(convs(half, half), convs(half, half, 3), shortcut=unit == "residual")

    units = [new_unit() for _ in range(repeats)]
    main = [convs(slot.in_channels, half), *units, path_ends(half, half)]
    if bare_bypass:
        return Csp(main, nn.Identity(), merge=convs(half + slot.in_channels, slot.out_channels))
    return Csp(main, path_ends(slot.in_channels, half), merge=convs(2 * half, slot.out_channels))


class PyramidPool(nn.Module):
    """SPP and SPPF. Three 5x5 poolings in a row give the maxima over 5, 9 and 13 cells."""

    def __init__(self, in_channels: int, out_channels: int, convs: Convs, linear_entry: bool) -> None:
        super().__init__()
        half = in_channels // 2
        self.entry = convs.linear(in_channels, half) if linear_entry else convs(in_channels, half)
        self.pool = nn.MaxPool2d(5, stride=1, padding=2)
        self.merge = convs(4 * half, out_channels)

    def forward(self, x: Tensor) -> Tensor:
        steps = [self.entry(x)]
        for _ in range(3):
            steps.append(self.pool(steps[-1]))
        return self.merge(join(*steps))


def pyramid_pool(slot: Slot, linear_entry: bool = False) -> nn.Module:
    """With `linear_entry`, no activation comes before the pooling."""
    return PyramidPool(slot.in_channels, slot.out_channels, slot.convs, linear_entry)
