"""Finding the channels that must be removed together. The only module that knows Torch-Pruning."""

import sys
import warnings
from dataclasses import dataclass
from typing import Any

import torch
from torch import nn

from slimlab.compression.groups import ChannelGroup, Member
from slimlab.compression.surgery import unsafe_groups
from slimlab.core.errors import SlimlabError
from slimlab.models.detector import Detector, evaluating
from slimlab.models.spec import CUSTOM

# Torch-Pruning imports timm if it can, for a counter that we do not use. That takes three seconds.
sys.modules.setdefault("timm", None)  # type: ignore[arg-type]
try:
    import torch_pruning
    from torch_pruning.ops import OPTYPE
finally:
    if sys.modules["timm"] is None:
        del sys.modules["timm"]

_RESHAPES = (OPTYPE.RESHAPE, OPTYPE.UNBIND, OPTYPE.EXPAND)
_SPLITS = (OPTYPE.SPLIT, OPTYPE.SLICE)
_HARMLESS = (OPTYPE.ELEMENTWISE, OPTYPE.CONCAT, *_SPLITS)
_SPATIAL_AXES = (2, 3)


@dataclass(frozen=True)
class Coupling:
    """Which of a model's channels can be pruned, and why the others cannot."""

    groups: list[ChannelGroup]  # in the model's order; none overlap
    pinned: dict[str, str]  # each convolution that keeps its outputs, and why


def prunable_groups(model: Detector, needed: bool = False) -> list[ChannelGroup]:
    """The groups of channels that can be removed. If they are `needed`, it is an error to find none."""
    groups = find_coupling(model).groups
    if needed and not groups:
        raise SlimlabError("no layer of this model can be pruned; `slimlab inspect` tells why")
    return groups


def find_coupling(model: Detector) -> Coupling:
    """Traces the model. The groups hold its layers, and are stale once it is cut."""
    convs = {name: layer for name, layer in model.named_modules() if isinstance(layer, nn.Conv2d)}
    if model.card.spec.is_comparison_only:
        return Coupling([], dict.fromkeys(convs, "this model is only for comparison"))
    groups, reasons = _group_channels(_dependency_graph(model), convs)

    # A user's own model may do things to its channels that the trace does not show.
    if model.card.spec.name == CUSTOM:
        for unsafe in unsafe_groups(model, groups):
            groups = [group for group in groups if group is not unsafe]
            for writer in unsafe.writers:
                reasons[writer.layer] = "a trial cut changed the model's outputs"

    prunable = {writer.layer for group in groups for writer in group.writers}
    pinned = {}
    for name, conv in convs.items():
        if conv not in prunable:
            pinned[name] = reasons.get(conv, "it is depthwise, and its input is pinned")
    return Coupling(groups, pinned)


def _dependency_graph(model: Detector) -> torch_pruning.DependencyGraph:
    with evaluating(model), torch.enable_grad(), warnings.catch_warnings(action="ignore"):
        return torch_pruning.DependencyGraph().build_dependency(
            model,
            (model.trial_input(),),
            output_transform=lambda maps: [raw * 1 for raw in maps],
            verbose=False,
        )


def _group_channels(
    graph: torch_pruning.DependencyGraph, convs: dict[str, nn.Conv2d]
) -> tuple[list[ChannelGroup], dict[nn.Module, str]]:
    """The groups in the order of `convs`, and the reason for each convolution that cannot start one."""
    groups = {}
    reasons: dict[nn.Module, str] = {}
    grouped: set[nn.Module] = set()
    # Narrowest first: a layer that is added to a concatenation then falls into the groups of its parts.
    for name in sorted(convs, key=lambda name: convs[name].out_channels):
        conv = convs[name]
        if conv in grouped:
            continue
        node = graph.module2node.get(conv)
        reason = _reason_to_pin(node) if node else "the maps do not depend on it"
        if reason:
            reasons[conv] = reason
        elif not _is_depthwise(conv):  # which joins the group of its input
            groups[name] = ChannelGroup(name, conv.out_channels, _members(graph, conv))
            grouped.update(writer.layer for writer in groups[name].writers)
    return [groups[name] for name in convs if name in groups], reasons


def _is_depthwise(conv: nn.Conv2d) -> bool:
    return conv.groups > 1 and conv.groups == conv.in_channels == conv.out_channels


def _reason_to_pin(start: Any) -> str | None:
    """Follows a convolution's output channels through the graph, to the first node that must keep them.

    Torch-Pruning would get such a node wrong, or walk forever.
    """
    pending = [(start, False)]  # each node, and whether it was reached from one of its inputs
    seen = set()
    while pending:
        node, from_input = pending.pop()
        if (node, from_input) in seen:
            continue
        seen.add((node, from_input))
        reason = _reason_at_node(node)
        if reason:
            return reason

        # An ordinary convolution does not tie its inputs to its outputs, nor a concatenation its parts.
        mixes_channels = isinstance(node.module, nn.Conv2d) and not _is_depthwise(node.module)
        enters_concatenation = from_input and node.type == OPTYPE.CONCAT
        if not (mixes_channels and from_input):
            pending += [(following, True) for following in node.outputs]
        if not (mixes_channels or enters_concatenation):
            pending += [(preceding, False) for preceding in node.inputs]
    return None


def _reason_at_node(node: Any) -> str | None:
    layer = node.module
    if isinstance(layer, nn.Conv2d):
        is_grouped = layer.groups > 1 and not _is_depthwise(layer)
        return "it meets a grouped convolution" if is_grouped else None
    if node.type == OPTYPE.OUTPUT:
        return "its outputs are predictions"
    if node.type in _RESHAPES:
        return "its channels are reshaped, as in attention"
    if node.type in _SPLITS and getattr(node.grad_fn, "_saved_dim", 1) not in _SPATIAL_AXES:
        return "its channels are split; use a convolution for each part"
    if node.type in _HARMLESS or isinstance(layer, nn.BatchNorm2d):
        return None
    return f"its channels meet a {type(layer).__name__}"


def _members(graph: torch_pruning.DependencyGraph, conv: nn.Conv2d) -> list[Member]:
    """The convolutions and batch norms that hold any of the output channels of `conv`."""
    prune_outputs = graph.get_pruner_of_module(conv).prune_out_channels
    all_channels = list(range(conv.out_channels))
    members = []
    for item in graph.get_pruning_group(conv, prune_outputs, all_channels):
        layer = item.dep.target.module
        if isinstance(layer, nn.Conv2d | nn.BatchNorm2d):
            member = Member(
                layer=layer,
                is_output=graph.is_out_channel_pruning_fn(item.dep.handler),
                channels=torch.tensor(item.root_idxs),
                indices=torch.tensor(item.idxs),
                cut=item.dep.handler,
            )
            members.append(member)
    return members
