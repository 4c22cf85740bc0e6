"""Blocks that weigh a map by its own content."""

import torch
from torch import Tensor, nn

from slimlab.models.blocks.basic import Convs, Residual

REDUCTION = 32
HEAD_CHANNELS = 64


class CoordinateAttention(nn.Module):
    """A gate for each row and one for each column (Hou, Zhou and Feng 2021)."""

    def __init__(self, channels: int, convs: Convs) -> None:
        super().__init__()
        hidden = max(8, channels // REDUCTION)
        self.shared = convs(channels, hidden)
        self.by_row, self.by_column = nn.Conv2d(hidden, channels, 1), nn.Conv2d(hidden, channels, 1)

    def forward(self, x: Tensor) -> Tensor:
        means = torch.cat([x.mean(3, keepdim=True), x.mean(2, keepdim=True).transpose(2, 3)], dim=2)
        rows, columns = self.shared(means).split(list(x.shape[2:]), dim=2)
        return x * self.by_row(rows).sigmoid() * self.by_column(columns.transpose(2, 3)).sigmoid()


class SelfAttention(nn.Module):
    """Attention among all cells, with a depthwise 3x3 of the values for position (Wang et al. 2024)."""

    def __init__(self, channels: int, convs: Convs) -> None:
        super().__init__()
        self.heads = max(1, channels // HEAD_CHANNELS)
        self.query, self.key = convs.linear(channels, channels // 2), convs.linear(channels, channels // 2)
        self.value = convs.linear(channels, channels)
        self.position = convs.linear(channels, channels, 3, groups=channels)
        self.project = convs.linear(channels, channels)

    def forward(self, x: Tensor) -> Tensor:
        value = self.value(x)
        queries, keys, values = (
            part.reshape(part.shape[0], self.heads, -1, x.shape[2] * x.shape[3])
            for part in (self.query(x), self.key(x), value)
        )
        weights = (queries.transpose(2, 3) @ keys * keys.shape[2] ** -0.5).softmax(dim=3)
        return self.project((values @ weights.transpose(2, 3)).reshape(value.shape) + self.position(value))


def attention_unit(channels: int, convs: Convs) -> nn.Sequential:
    """Self-attention and a feed-forward layer, each with a shortcut."""
    feed_forward = Residual(convs(channels, 2 * channels), convs.linear(2 * channels, channels))
    return nn.Sequential(Residual(SelfAttention(channels, convs)), feed_forward)
