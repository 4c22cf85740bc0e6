"""Blocks that split their channels, work on one part, and join them again.

Where the published block splits one convolution's output, these have a convolution for each part. That
computes the same, and lets the parts be pruned apart. `branches` lists the sets of a block's children that
reach the rest of the network only through `join`, so that each set can go.
"""

from collections.abc import Sequence

from torch import Tensor, nn

from slimlab.models.blocks.basic import Convs, Residual, join


class TinyCspBlock(nn.Module):
    """YOLOv4-tiny's block, before its pooling: C channels in; 2C out, and the C of the 1x1 as a tap."""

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
        bypass, entry = self.bypass(x), self.entry(x)
        first = self.first(entry)
        merged = None if first is None else self.merge(join(self.second(first), first))
        return join(bypass, entry, merged), merged


def bottleneck(first: nn.Module, second: nn.Module, shortcut: bool = True) -> nn.Sequential:
    return (Residual if shortcut else nn.Sequential)(first, second)


class Csp(nn.Module):
    """A chain of units beside a bypass (Wang et al. 2020, CSPNet): BottleneckCSP, C3k, RepNCSP and C2PSA."""

    branches = (("bypass",), ("main",))

    def __init__(self, main: Sequence[nn.Module], bypass: nn.Module, merge: nn.Module) -> None:
        super().__init__()
        self.main, self.bypass, self.merge = nn.Sequential(*main), bypass, merge

    @classmethod
    def around(cls, units: Sequence[nn.Module], channels: int, convs: Convs) -> "Csp":
        """The units take and give half of `channels`."""
        half = channels // 2
        return cls([convs(channels, half), *units], convs(channels, half), convs(channels, channels))

    def forward(self, x: Tensor) -> Tensor:
        return self.merge(join(self.main(x), self.bypass(x)))


class Elan(nn.Module):
    """Joins a bypass and every step of a chain of units (Wang et al. 2022): C2f, C3k2 and RepNCSPELAN."""

    branches = (("bypass",),)

    def __init__(
        self, in_channels: int, out_channels: int, hidden: int, units: Sequence[nn.Module], convs: Convs
    ) -> None:
        super().__init__()
        self.bypass, self.entry = convs(in_channels, hidden), convs(in_channels, hidden)
        self.units = nn.ModuleList(units)
        self.merge = convs((2 + len(units)) * hidden, out_channels)

    def forward(self, x: Tensor) -> Tensor:
        steps = [self.bypass(x), self.entry(x)]
        for unit in self.units:
            steps.append(unit(steps[-1]))
        return self.merge(join(*steps))


class PyramidPool(nn.Module):
    """SPP and SPPF. Three 5x5 poolings in a row give the maxima over 5, 9 and 13 cells."""

    def __init__(self, channels: int, convs: Convs, linear_entry: bool = False) -> None:
        super().__init__()
        self.entry = (convs.linear if linear_entry else convs)(channels, channels // 2)
        self.pool = nn.MaxPool2d(5, 1, 2)
        self.merge = convs(2 * channels, channels)

    def forward(self, x: Tensor) -> Tensor:
        steps = [self.entry(x)]
        for _ in range(3):
            steps.append(self.pool(steps[-1]))
        return self.merge(join(*steps))


class SpConvBottleneck(nn.Module):
    """A 1x1, then SPConv in place of the 3x3 (Zhang et al. 2020, Split to Be Slim).

    Half of the channels take a 3x3 in two groups plus a 1x1, and the other half only a 1x1.
    """

    def __init__(self, channels: int, convs: Convs) -> None:
        super().__init__()
        half, quarter = channels // 2, channels // 4
        self.rich = nn.ModuleList(convs(channels, quarter) for _ in range(2))
        self.redundant = convs(channels, half)
        self.grouped = nn.ModuleList(convs.linear(quarter, half, 3) for _ in range(2))
        self.across, self.cheap = convs.linear(half, channels), convs.linear(half, channels)
        self.act = convs.act()

    def forward(self, x: Tensor) -> Tensor:
        parts = [conv(x) for conv in self.rich]
        rich = join(*(conv(part) for conv, part in zip(self.grouped, parts, strict=True)))
        rich, cheap = rich + self.across(join(*parts)), self.cheap(self.redundant(x))
        # A softmax over two averages is the sigmoid of their difference.
        share = rich.mean((2, 3), keepdim=True) - cheap.mean((2, 3), keepdim=True)
        return self.act(rich * share.sigmoid() + cheap * (-share).sigmoid())
