"""Which channels must be removed together. The only module that knows Torch-Pruning."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import torch
import torch_pruning
from torch import Tensor, nn

from slimlab.models.blocks import Removed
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

    @property
    def readers(self) -> list[Member]:
        """The convolutions that take these channels in."""
        return [m for m in self.members if isinstance(m.layer, nn.Conv2d) and not m.is_output]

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


def branches(model: Detector) -> list[list[str]]:
    """Each set of layers that its block can do without, by name."""
    declared = [
        [f"{name}.{child}" for child in children if not isinstance(block.get_submodule(child), Removed)]
        for name, block in model.named_modules()
        for children in getattr(block, "branches", ())
    ]
    return [names for names in declared if names]


def remove_channels(
    model: Detector, removals: Iterable[tuple[ChannelGroup, Sequence[int]]], whole: Iterable[str] = ()
) -> None:
    """Cuts the channels out of the groups' layers. The groups are stale afterwards.

    `whole` names the layers of branches that go altogether; `removals` must list all their channels.
    """
    for name in whole:
        model.set_submodule(name, Removed())
    left = set(model.modules())
    doomed: dict[tuple[nn.Conv2d | nn.BatchNorm2d, bool], set[int]] = defaultdict(set)
    cuts = {}
    for group, channels in removals:
        for member in group.members:
            hit = torch.isin(member.channels, torch.tensor(channels, dtype=torch.long))
            doomed[member.layer, member.is_output].update(member.indices[hit].tolist())
            cuts[member.layer, member.is_output] = member.cut
    # One cut a side of each layer, so that all indices still mean what they meant when traced.
    for (layer, is_output), indices in doomed.items():
        if indices and layer in left:
            cuts[layer, is_output](layer, sorted(indices))
