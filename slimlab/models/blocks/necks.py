"""Necks: a backbone's maps in, a map for each prediction level out. Both run from fine to coarse."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from torch import Tensor, nn

from slimlab.models.blocks.basic import Convs, join

UNNORMALISED_RATE_SHARE = 0.3  # without batch norms, nothing takes back a step that was too long


class TinyNeck(nn.Module):
    """YOLOv4-tiny's: one top-down step to stride 16, and with `fine_level` another to stride 8."""

    def __init__(self, in_channels: Sequence[int], width: int, convs: Convs, fine_level: bool) -> None:
        super().__init__()
        self.reduce = convs(in_channels[-1], width // 2)
        self.coarse = convs(width // 2, width, 3)
        self.lateral = convs(width // 2, width // 4)
        self.upsample = nn.Upsample(scale_factor=2)
        self.fine = convs(width // 4 + in_channels[-2], width // 2, 3)
        self.channels, self.fine_level = [width // 2, width], fine_level
        if fine_level:
            eighth, quarter = max(8, width // 8), max(8, width // 4)
            self.finest_lateral = convs(width // 2, eighth)
            self.finest = nn.Sequential(convs(eighth + in_channels[-3], quarter, 3), convs(quarter, quarter))
            self.channels.insert(0, quarter)

    def forward(self, maps: list[Tensor]) -> list[Tensor]:
        reduced = self.reduce(maps[-1])
        levels = [self.fine(join(self.upsample(self.lateral(reduced)), maps[-2])), self.coarse(reduced)]
        if self.fine_level:
            levels.insert(0, self.finest(join(self.upsample(self.finest_lateral(levels[0])), maps[-3])))
        return levels


class PanNeck(nn.Module):
    """Top-down, then bottom-up (Liu et al. 2018, PANet)."""

    def __init__(
        self,
        in_channels: Sequence[int],
        widths: Sequence[int],
        convs: Convs,
        block: Callable[[int, int, int, bool], nn.Module],
        reduce: bool = False,
        early: bool = False,
    ) -> None:
        """`block` takes channels in, channels out, the level, and whether it is on the way up.

        With `reduce`, a 1x1 narrows each map before it goes down. With `early`, the way up joins the
        backbone's maps in place of those of the way down.
        """
        super().__init__()
        self.channels, self.early, count = list(widths), early, len(widths)
        in_channels = in_channels[-count:]
        self.upsample = nn.Upsample(scale_factor=2)
        self.laterals, self.top_down = nn.ModuleList(), nn.ModuleList()
        above, held = in_channels[-1], list(in_channels)
        for level in reversed(range(count - 1)):
            self.laterals.append(convs(above, widths[level]) if reduce else nn.Identity())
            lateral = widths[level] if reduce else above
            held[level + 1] = held[level + 1] if early else lateral
            self.top_down.append(block(lateral + in_channels[level], widths[level], level, False))
            above = widths[level]
        self.downsamples = nn.ModuleList(convs(width, width, 3, 2) for width in widths[:-1])
        self.bottom_up = nn.ModuleList(
            block(finer + held[level], width, level, True)
            for level, (finer, width) in enumerate(pairwise(widths), 1)
        )

    def forward(self, maps: list[Tensor]) -> list[Tensor]:
        x, held = maps[-1], []
        for step, (lateral, block) in enumerate(zip(self.laterals, self.top_down, strict=True), 1):
            x = lateral(x)
            held.append(maps[-step] if self.early else x)
            x = block(join(self.upsample(x), maps[-step - 1]))
        levels = [x]
        for downsample, block in zip(self.downsamples, self.bottom_up, strict=True):
            levels.append(block(join(downsample(levels[-1]), held.pop())))
        return levels


class FeaturePyramid(nn.Module):
    """P3 to P7, without batch norms (Lin et al. 2017, RetinaNet)."""

    strides = 8, 16, 32, 64, 128
    rate_share = UNNORMALISED_RATE_SHARE

    def __init__(self, in_channels: Sequence[int], width: int) -> None:
        super().__init__()
        self.laterals = nn.ModuleList(nn.Conv2d(channels, width, 1) for channels in in_channels[-3:])
        self.smooth = nn.ModuleList(nn.Conv2d(width, width, 3, padding=1) for _ in range(3))
        self.upsample = nn.Upsample(scale_factor=2)
        self.p6 = nn.Conv2d(in_channels[-1], width, 3, 2, 1)
        self.p7 = nn.Sequential(nn.ReLU(), nn.Conv2d(width, width, 3, 2, 1))

    def forward(self, maps: list[Tensor]) -> list[Tensor]:
        sums = [lateral(x) for lateral, x in zip(self.laterals, maps[-3:], strict=True)]
        for level in (1, 0):
            sums[level] = sums[level] + self.upsample(sums[level + 1])
        p6 = self.p6(maps[-1])
        return [*(smooth(x) for smooth, x in zip(self.smooth, sums, strict=True)), p6, self.p7(p6)]
