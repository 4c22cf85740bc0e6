"""Channels that must be removed together, as data."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn


@dataclass(frozen=True)
class Member:
    """A layer's share in a group: its index `indices[i]` belongs to the group's channel `channels[i]`."""

    layer: nn.Conv2d | nn.BatchNorm2d
    is_output: bool
    channels: Tensor
    indices: Tensor
    cut: Callable[[nn.Module, list[int]], object]

    def indices_of(self, channels: Sequence[int]) -> list[int]:
        return self.indices[torch.isin(self.channels, torch.tensor(channels, dtype=torch.long))].tolist()


@dataclass(frozen=True)
class ChannelGroup:
    """A convolution's output channels, with everything that an addition or a depthwise conv ties to them."""

    name: str
    size: int
    members: list[Member]

    @property
    def writers(self) -> list[Member]:
        return [m for m in self.members if isinstance(m.layer, nn.Conv2d) and m.is_output]

    @property
    def readers(self) -> list[Member]:
        """The convolutions that take these channels in."""
        return [m for m in self.members if isinstance(m.layer, nn.Conv2d) and not m.is_output]

    @property
    def scalers(self) -> list[Member]:
        """What sets each channel's size: the batch norms, or without any the convolutions."""
        norms = [m for m in self.members if isinstance(m.layer, nn.BatchNorm2d) and m.layer.affine]
        return norms or self.writers

    def gammas(self) -> Tensor:
        """Each channel's mean over the group's scalers."""
        values = torch.cat([magnitudes(m.layer.weight)[m.indices].cpu() for m in self.scalers])
        channels = torch.cat([member.channels for member in self.scalers])
        return torch.zeros(self.size).scatter_reduce(0, channels, values, "mean", include_self=False)


Removals = Sequence[tuple[ChannelGroup, Sequence[int]]]


def magnitudes(weight: Tensor) -> Tensor:
    """|gamma|, or each filter's length. Either is about the channel's spread for an input of spread 1."""
    weight = weight.detach()
    return weight.abs() if weight.ndim == 1 else torch.linalg.vector_norm(weight, dim=(1, 2, 3))


def lost_inputs(removals: Iterable[tuple[ChannelGroup, Sequence[int]]]) -> dict[nn.Module, list[int]]:
    """For each convolution that loses any, the input channels that go."""
    lost: dict[nn.Module, list[int]] = {}
    for group, channels in removals:
        for reader in group.readers if len(channels) else ():
            lost.setdefault(reader.layer, []).extend(reader.indices_of(channels))
    return lost
