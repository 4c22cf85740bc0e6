"""Choosing cuts by what they lose against what they save."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from torch import nn

from slimlab.compression.coupling import prunable_groups
from slimlab.compression.groups import ChannelGroup
from slimlab.compression.surgery import Branch, branches
from slimlab.metrics.prices import ConvShape, Prices
from slimlab.metrics.torch_cost import torch_cost
from slimlab.models.detector import Detector

Shapes = dict[nn.Module, ConvShape]


@dataclass
class Cut:
    channels: dict[str, list[int]] = field(default_factory=dict)  # by group
    branches: list[str] = field(default_factory=list)  # layers that go whole
    shapes: Shapes = field(default_factory=dict)  # afterwards


def conv_shapes(model: Detector) -> Shapes:
    """A convolution that runs on several maps has the pixels of them all."""
    shapes: Shapes = {}
    for layer in torch_cost(model).layers:
        if isinstance(conv := model.get_submodule(layer.name), nn.Conv2d):
            pixels = math.prod(layer.output_shape[2:]) + (shapes[conv].pixels if conv in shapes else 0)
            taps, per_filter = conv.weight[0, 0].numel(), conv.weight.shape[1]
            shapes[conv] = ConvShape(
                per_filter, conv.out_channels, taps, pixels, per_filter == 1 < conv.groups
            )
    return shapes


def price(shapes: Shapes, prices: Prices) -> float:
    return sum(map(prices.of, shapes.values()))


def without(shapes: Shapes, losses: Iterable[tuple[ChannelGroup, int]]) -> Shapes:
    """The layers that change if each group loses that many channels."""
    changed: Shapes = {}
    for group, count in losses:
        for member in group.members:
            if shape := changed.get(member.layer, shapes.get(member.layer)):
                side = "out_channels" if member.is_output else "in_channels"
                left = getattr(shape, side) - count * len(member.indices) / group.size
                changed[member.layer] = shape._replace(**{side: left})
    return changed


def saving(shapes: Shapes, changed: Shapes, prices: Prices) -> float:
    return sum(prices.of(shapes[layer]) - prices.of(shape) for layer, shape in changed.items())


def least_share(model: Detector, prices: Prices, align: int = 16, whole_branches: bool = True) -> float:
    """Of its price, what the model keeps when all that can go has gone."""
    groups, shapes = prunable_groups(model), conv_shapes(model)
    scores = {group.name: np.zeros(group.size) for group in groups}
    removable = branches(model, groups) if whole_branches else []
    cut = choose_cut(groups, scores, removable, shapes, [(prices, 1e-9)], align)
    return price(cut.shapes, prices) / price(shapes, prices)


def choose_cut(
    groups: Sequence[ChannelGroup],
    scores: Mapping[str, np.ndarray],
    removable: Sequence[Branch],
    shapes: Shapes,
    limits: Sequence[tuple[Prices, float]],
    align: int,
) -> Cut:
    """Cuts until the model's price is within each limit, or nothing more can go.

    Each move takes the least score for the share of the exceeded limits that it saves. A move is a
    group's worst block of `align` channels, never its last, or a `removable` branch.
    """
    by_name = {group.name: group for group in groups}
    left = {name: np.argsort(-scores[name], kind="stable") for name in by_name}  # the best first
    shapes = dict(shapes)
    cut = Cut({name: [] for name in by_name}, shapes=shapes)

    def moves() -> Iterator[tuple[dict[str, int], Sequence[str]]]:
        """How many channels each group keeps, and the layers that go."""
        for name, channels in left.items():
            if len(channels) > align:
                yield {name: (len(channels) - 1) // align * align}, ()
        for layers, inside in removable:
            if any(len(left[name]) for name in inside):
                yield dict.fromkeys(inside, 0), layers

    while exceeded := [(p, limit, over) for p, limit in limits if (over := price(shapes, p) - limit) > 0]:
        offers = []
        for keeps, layers in moves():
            after = without(shapes, ((by_name[name], len(left[name]) - keep) for name, keep in keeps.items()))
            if any(shape.in_channels < 0.5 < shape.out_channels for shape in after.values()):
                continue  # the last branch that a layer reads
            # To save more than is asked earns nothing, or the last move would be a needlessly large one.
            saved = sum(min(over, saving(shapes, after, p)) / limit for p, limit, over in exceeded)
            # The layers of a branch carry one signal in turn, so their scores do not add up.
            lost = max(scores[name][left[name][keep:]].sum() for name, keep in keeps.items())
            if saved > 0:
                offers.append((lost / saved, keeps, layers, after))
        if not offers:
            break
        _, keeps, layers, after = min(offers, key=lambda offer: offer[0])
        shapes |= after
        cut.branches += [layer for layer in layers if layer not in cut.branches]
        for name, keep in keeps.items():
            cut.channels[name] += left[name][keep:].tolist()
            left[name] = left[name][:keep]
    return cut
