"""The block of YOLOv8, YOLOv9 and YOLO11, with its kinds of unit."""

from collections.abc import Sequence
from typing import Literal

from torch import Tensor, nn

from slimlab.models.blocks.basic import join
from slimlab.models.blocks.convs import Convs
from slimlab.models.blocks.csp import Csp
from slimlab.models.blocks.slot import Repeats, Slot
from slimlab.models.blocks.units import bottleneck
from slimlab.models.graph.nodes import Channels


class Elan(nn.Module):
    """Joins a bypass and every step of a chain of units (Wang et al. 2022): C2f, C3k2 and RepNCSPELAN."""

    branches = (("bypass",),)  # see `slimlab.models.blocks.csp`

    def __init__(
        self, in_channels: int, out_channels: int, hidden: int, units: Sequence[nn.Module], convs: Convs
    ) -> None:
        super().__init__()
        self.bypass = convs(in_channels, hidden)
        self.entry = convs(in_channels, hidden)
        self.units = nn.ModuleList(units)
        self.merge = convs((2 + len(units)) * hidden, out_channels)

    def forward(self, x: Tensor) -> Tensor:
        steps = [self.bypass(x), self.entry(x)]
        for unit in self.units:
            steps.append(unit(steps[-1]))
        return self.merge(join(*steps))


def elan(
    slot: Slot,
    hidden: Channels,
    unit: Literal["bottleneck", "csp", "rep_csp"],
    repeats: Repeats = 1,
    shortcut: bool = True,
    waist: Channels | None = None,
    unit_depth: Repeats = 1,
) -> nn.Module:
    """An `Elan` of `repeats` units.

    Args:
        hidden: The channels that each unit takes and gives.
        unit: Two 3x3 convolutions, a CSP block of those (C3k), or one with RepConv and a last 3x3 (RepNCSP).
        shortcut: Whether each pair of 3x3 convolutions has one.
        waist: The channels between the two convolutions of a `bottleneck`, if not `hidden`.
        unit_depth: The number of pairs in a `csp` or a `rep_csp`.
    """
    convs = slot.convs
    first_convs = convs.restyled(repconv=True) if unit == "rep_csp" else convs

    def pair(channels: int, between: int) -> nn.Module:
        return bottleneck(first_convs(channels, between, 3), convs(between, channels, 3), shortcut)

    def new_unit() -> nn.Module:
        if unit == "bottleneck":
            return pair(hidden, waist or hidden)
        pairs = [pair(hidden // 2, hidden // 2) for _ in range(unit_depth)]
        csp = Csp.around(pairs, hidden, hidden, convs)
        return nn.Sequential(csp, convs(hidden, hidden, 3)) if unit == "rep_csp" else csp

    units = [new_unit() for _ in range(repeats)]
    return Elan(slot.in_channels, slot.out_channels, hidden, units, convs)
