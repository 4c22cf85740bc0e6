"""The small units that larger blocks repeat. Each gives as many channels as it takes."""

from torch import Tensor, nn

from slimlab.models.blocks.basic import Residual, join
from slimlab.models.blocks.convs import Convs


def bottleneck(first: nn.Module, second: nn.Module, shortcut: bool = True) -> nn.Sequential:
    """Two convolutions, with or without a shortcut around them."""
    return Residual(first, second) if shortcut else nn.Sequential(first, second)


class SpConvBottleneck(nn.Module):
    """A 1x1, then SPConv in place of the 3x3 (Zhang et al. 2020, Split to Be Slim).

    Half of the channels take a 3x3 in two groups plus a 1x1, and the other half only a 1x1.
    """

    def __init__(self, channels: int, convs: Convs) -> None:
        super().__init__()
        half = channels // 2
        quarter = channels // 4
        self.rich = nn.ModuleList(convs(channels, quarter) for _ in range(2))
        self.redundant = convs(channels, half)
        self.grouped = nn.ModuleList(convs.linear(quarter, half, 3) for _ in range(2))
        self.across = convs.linear(half, channels)
        self.cheap = convs.linear(half, channels)
        self.act = convs.activation()

    def forward(self, x: Tensor) -> Tensor:
        groups = [conv(x) for conv in self.rich]
        within_groups = [conv(group) for conv, group in zip(self.grouped, groups, strict=True)]
        rich = join(*within_groups) + self.across(join(*groups))
        cheap = self.cheap(self.redundant(x))
        # A softmax over two averages is the sigmoid of their difference.
        lead = rich.mean((2, 3), keepdim=True) - cheap.mean((2, 3), keepdim=True)
        return self.act(rich * lead.sigmoid() + cheap * (-lead).sigmoid())
