"""Blocks that weigh a map by its own content."""

import torch
from torch import Tensor, nn

from slimlab.models.blocks.basic import Residual
from slimlab.models.blocks.convs import Convs
from slimlab.models.blocks.csp import Csp
from slimlab.models.blocks.slot import Repeats, Slot
from slimlab.models.graph.nodes import Channels

REDUCTION = 32


class CoordinateAttention(nn.Module):
    """A gate for each row and one for each column (Hou, Zhou and Feng 2021)."""

    def __init__(self, channels: int, convs: Convs) -> None:
        super().__init__()
        hidden = max(8, channels // REDUCTION)
        self.shared = convs(channels, hidden)
        self.by_row = nn.Conv2d(hidden, channels, 1)
        self.by_column = nn.Conv2d(hidden, channels, 1)

    def forward(self, x: Tensor) -> Tensor:
        row_means = x.mean(3, keepdim=True)
        column_means = x.mean(2, keepdim=True).transpose(2, 3)
        mixed = self.shared(torch.cat([row_means, column_means], dim=2))
        rows, columns = mixed.split(list(x.shape[2:]), dim=2)
        gated_by_row = x * self.by_row(rows).sigmoid()
        return gated_by_row * self.by_column(columns.transpose(2, 3)).sigmoid()


def coordinate_attention(slot: Slot) -> nn.Module:
    """See `CoordinateAttention`."""
    return CoordinateAttention(slot.in_channels, slot.convs)


class SelfAttention(nn.Module):
    """Attention among all cells, with a depthwise 3x3 of the values for position (Wang et al. 2024)."""

    def __init__(self, channels: int, heads: int, convs: Convs) -> None:
        super().__init__()
        self.heads = heads
        self.query = convs.linear(channels, channels // 2)
        self.key = convs.linear(channels, channels // 2)
        self.value = convs.linear(channels, channels)
        self.position = convs.linear(channels, channels, 3, groups=channels)
        self.project = convs.linear(channels, channels)

    def forward(self, x: Tensor) -> Tensor:
        value_map = self.value(x)
        query_map = self.query(x)
        key_map = self.key(x)
        queries = self._by_head(query_map)
        keys = self._by_head(key_map)
        values = self._by_head(value_map)

        similarities = queries.transpose(2, 3) @ keys * keys.shape[2] ** -0.5
        attended = values @ similarities.softmax(dim=3).transpose(2, 3)
        return self.project(attended.reshape(value_map.shape) + self.position(value_map))

    def _by_head(self, x: Tensor) -> Tensor:
        """(N, C, H, W) to (N, heads, C / heads, H * W)."""
        return x.reshape(x.shape[0], self.heads, -1, x.shape[2] * x.shape[3])


def attention_csp(slot: Slot, heads: Channels, repeats: Repeats = 1) -> nn.Module:
    """C2PSA: units of self-attention on half of the channels."""
    units = [_attention_unit(slot.out_channels // 2, heads, slot.convs) for _ in range(repeats)]
    return Csp.around(units, slot.in_channels, slot.out_channels, slot.convs)


def _attention_unit(channels: int, heads: int, convs: Convs) -> nn.Sequential:
    """Self-attention and a feed-forward layer, each with a shortcut."""
    feed_forward = Residual(convs(channels, 2 * channels), convs.linear(2 * channels, channels))
    attention = Residual(SelfAttention(channels, heads, convs))
    return nn.Sequential(attention, feed_forward)
