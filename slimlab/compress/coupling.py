"""Which channels must be removed together. The only module that knows Torch-Pruning."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import torch
import torch_pruning
from torch import Tensor, nn

from slimlab.models.detector import Detector, evaluating


@dataclass(frozen=True)
class Member:
    """A layer's share in a group: its index `indices[i]` belongs to the group's channel `channels[i]`."""

    layer: nn.Conv2d | nn.BatchNorm2d
    is_output: bool
    channels: Tensor
    indices: Tensor
    cut: Callable[[nn.Module, list[int]], object]


@dataclass(frozen=True)
class ChannelGroup:
    """A convolution's output channels, with everything that an addition or a depthwise conv ties to them."""

    name: str
    size: int
    members: list[Member]

    @property
    def norms(self) -> list[Member]:
        return [member for member in self.members if isinstance(member.layer, nn.BatchNorm2d)]

    def gammas(self) -> Tensor:
        """Each channel's mean |gamma| over the group's batch norms."""
        values = torch.cat([norm.layer.weight.detach()[norm.indices].abs().cpu() for norm in self.norms])
        channels = torch.cat([norm.channels for norm in self.norms])
        return torch.zeros(self.size).scatter_reduce(0, channels, values, "mean", include_self=False)


def prunable_groups(model: Detector) -> list[ChannelGroup]:
    """Groups that have a gamma to rank by and are no prediction, in the model's order. None overlap."""
    with evaluating(model), torch.enable_grad():
        graph = torch_pruning.DependencyGraph().build_dependency(model, model.example_input(64))
    convs = [(name, layer) for name, layer in model.named_modules() if isinstance(layer, nn.Conv2d)]
    groups, covered = {}, set[nn.Module](model.heads)
    # Narrowest first: a layer that is added to a concatenation then falls into the groups of its parts.
    for name, conv in sorted(convs, key=lambda pair: pair[1].out_channels):
        if conv not in covered:
            groups[name] = group = ChannelGroup(name, conv.out_channels, _members(graph, conv))
            covered.update(member.layer for member in group.members if member.is_output)
    return [groups[name] for name, _ in convs if name in groups and groups[name].norms]


def _members(graph: torch_pruning.DependencyGraph, conv: nn.Conv2d) -> list[Member]:
    cut = graph.get_pruner_of_module(conv).prune_out_channels
    members = []
    for item in graph.get_pruning_group(conv, cut, list(range(conv.out_channels))):
        layer, handler = item.dep.target.module, item.dep.handler
        if isinstance(layer, nn.Conv2d | nn.BatchNorm2d):
            channels, indices = torch.tensor(item.root_idxs), torch.tensor(item.idxs)
            members.append(
                Member(layer, graph.is_out_channel_pruning_fn(handler), channels, indices, handler)
            )
    return members


def remove_channels(removals: Iterable[tuple[ChannelGroup, Sequence[int]]]) -> None:
    """Cuts the channels out of the groups' layers. The groups are stale afterwards."""
    doomed: dict[tuple[nn.Conv2d | nn.BatchNorm2d, bool], set[int]] = defaultdict(set)
    cuts = {}
    for group, channels in removals:
        for member in group.members:
            hit = torch.isin(member.channels, torch.tensor(channels, dtype=torch.long))
            doomed[member.layer, member.is_output].update(member.indices[hit].tolist())
            cuts[member.layer, member.is_output] = member.cut
    # One cut a side of each layer, so that all indices still mean what they meant when traced.
    for (layer, is_output), indices in doomed.items():
        cuts[layer, is_output](layer, sorted(indices))
