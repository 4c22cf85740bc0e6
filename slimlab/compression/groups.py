"""Channels that must be removed together, as data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn


@dataclass(frozen=True)
class Member:
    """A layer's share in a group: its index `indices[i]` belongs to the group's channel `channels[i]`."""

    layer: nn.Conv2d | nn.BatchNorm2d
    is_output: bool  # whether the indices count the layer's outputs or its inputs
    channels: Tensor
    indices: Tensor
    cut: Callable[[nn.Module, list[int]], object]  # removes indices from that side of the layer

    def indices_of(self, channels: Sequence[int]) -> list[int]:
        """The layer's own indices for these channels of the group."""
        is_wanted = torch.isin(self.channels, torch.tensor(channels, dtype=torch.long))
        return self.indices[is_wanted].tolist()


@dataclass(frozen=True)
class ChannelGroup:
    """A convolution's output channels, with everything that an addition or a depthwise conv ties to them."""

    name: str
    size: int
    members: list[Member]

    @property
    def writers(self) -> list[Member]:
        """The convolutions that put these channels out."""
        return [member for member in self._convs() if member.is_output]

    @property
    def readers(self) -> list[Member]:
        """The convolutions that take these channels in."""
        return [member for member in self._convs() if not member.is_output]

    @property
    def scalers(self) -> list[Member]:
        """What sets each channel's size: the batch norms, or without any the convolutions."""
        norms = [
            member
            for member in self.members
            if isinstance(member.layer, nn.BatchNorm2d) and member.layer.affine
        ]
        return norms or self.writers

    def gammas(self) -> Tensor:
        """Each channel's mean magnitude over the group's scalers, as (size,)."""
        values = torch.cat([magnitudes(scaler.layer.weight)[scaler.indices].cpu() for scaler in self.scalers])
        channels = torch.cat([scaler.channels for scaler in self.scalers])
        return torch.zeros(self.size).scatter_reduce(0, channels, values, "mean", include_self=False)

    def _convs(self) -> list[Member]:
        return [member for member in self.members if isinstance(member.layer, nn.Conv2d)]


Removals = Sequence[tuple[ChannelGroup, Sequence[int]]]  # each group, with the channels that it loses


def magnitudes(weight: Tensor) -> Tensor:
    """|gamma|, or each filter's length. Either is about the channel's spread for an input of spread 1."""
    weight = weight.detach()
    if weight.ndim == 1:
        return weight.abs()
    return torch.linalg.vector_norm(weight, dim=(1, 2, 3))


def lost_inputs(removals: Removals) -> dict[nn.Module, list[int]]:
    """For each convolution that loses any, the input channels that go."""
    lost: dict[nn.Module, list[int]] = {}
    for group, channels in removals:
        if len(channels) == 0:
            continue
        for reader in group.readers:
            lost.setdefault(reader.layer, []).extend(reader.indices_of(channels))
    return lost
