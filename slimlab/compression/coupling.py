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

_RESHAPES = OPTYPE.RESHAPE, OPTYPE.UNBIND, OPTYPE.EXPAND
_PLAIN = OPTYPE.ELEMENTWISE, OPTYPE.CONCAT, OPTYPE.SPLIT, OPTYPE.SLICE


@dataclass(frozen=True)
class Coupling:
    groups: list[ChannelGroup]  # in the model's order; none overlap
    pinned: dict[str, str]  # each convolution that keeps its outputs, and why


def prunable_groups(model: Detector, needed: bool = False) -> list[ChannelGroup]:
    if not (groups := find_coupling(model).groups) and needed:
        raise SlimlabError("no layer of this model can be pruned; `slimlab inspect` tells why")
    return groups


def find_coupling(model: Detector) -> Coupling:
    convs = {name: layer for name, layer in model.named_modules() if isinstance(layer, nn.Conv2d)}
    if model.card.spec.is_comparison_only:
        return Coupling([], dict.fromkeys(convs, "this model is only for comparison"))
    with evaluating(model), torch.enable_grad(), warnings.catch_warnings(action="ignore"):
        graph = torch_pruning.DependencyGraph().build_dependency(
            model,
            (model.trial_input(),),
            output_transform=lambda maps: [raw * 1 for raw in maps],
            verbose=False,
        )
    found, reasons, covered = {}, dict[nn.Module, str](), set[nn.Module]()
    # Narrowest first: a layer that is added to a concatenation then falls into the groups of its parts.
    for name, conv in sorted(convs.items(), key=lambda pair: pair[1].out_channels):
        if conv in covered:
            continue
        node = graph.module2node.get(conv)
        if reason := _obstacle(node) if node else "the maps do not depend on it":
            reasons[conv] = reason
        elif not _is_depthwise(conv):
            found[name] = ChannelGroup(name, conv.out_channels, _members(graph, conv))
            covered.update(member.layer for member in found[name].writers)

    groups = [found[name] for name in convs if name in found]
    for group in unsafe_groups(model, groups) if model.card.spec.name == CUSTOM else ():
        reasons |= dict.fromkeys((m.layer for m in group.writers), "a trial cut changed the model's outputs")
        groups = [other for other in groups if other is not group]
    free = {member.layer for group in groups for member in group.writers}
    otherwise = "it is depthwise, and its input is pinned"
    return Coupling(
        groups, {n: reasons.get(conv, otherwise) for n, conv in convs.items() if conv not in free}
    )


def _is_depthwise(conv: nn.Conv2d) -> bool:
    return 1 < conv.groups == conv.in_channels == conv.out_channels


def _obstacle(start: Any) -> str | None:
    """What keeps a convolution's output channels. Torch-Pruning would get these wrong, or walk forever."""
    pending, seen = [(start, False)], set()  # each node, and whether it was reached from an input of its own
    while pending:
        node, forward = state = pending.pop()
        if state in seen:
            continue
        seen.add(state)
        if reason := _refusal(node):
            return reason
        if isinstance(node.module, nn.Conv2d) and not _is_depthwise(node.module):
            onward, back = not forward, False
        else:
            onward, back = True, not (forward and node.type == OPTYPE.CONCAT)
        pending += [(after, True) for after in node.outputs if onward]
        pending += [(before, False) for before in node.inputs if back]
    return None


def _refusal(node: Any) -> str | None:
    layer = node.module
    if isinstance(layer, nn.Conv2d):
        return "it meets a grouped convolution" if layer.groups > 1 and not _is_depthwise(layer) else None
    if node.type == OPTYPE.OUTPUT:
        return "its outputs are predictions"
    if node.type in _RESHAPES:
        return "its channels are reshaped, as in attention"
    if node.type in (OPTYPE.SPLIT, OPTYPE.SLICE) and getattr(node.grad_fn, "_saved_dim", 1) not in (2, 3):
        return "its channels are split; use a convolution for each part"
    if node.type in _PLAIN or isinstance(layer, nn.BatchNorm2d):
        return None
    return f"its channels meet a {type(layer).__name__}"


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
