"""Choosing cuts by what they lose against what they save."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from torch import nn

from slimlab.compression import coupling
from slimlab.compression.coupling import ChannelGroup
from slimlab.core.prices import ConvShape, Prices
from slimlab.metrics.torch_cost import torch_cost
from slimlab.models.detector import Detector

Shapes = dict[nn.Module, ConvShape]


@dataclass
class Cut:
    channels: dict[str, list[int]] = field(default_factory=dict)  # by group
    branches: list[str] = field(default_factory=list)  # layers that go whole
    shapes: Shapes = field(default_factory=dict)  # afterwards


def conv_shapes(model: Detector) -> Shapes:
    convs = ((model.get_submodule(layer.name), layer) for layer in torch_cost(model).layers)
    return {
        conv: ConvShape(
            conv.in_channels,
            conv.out_channels,
            conv.weight[0, 0].numel(),
            layer.output_shape[2] * layer.output_shape[3],
            depthwise=conv.groups > 1,
        )
        for conv, layer in convs
        if isinstance(conv, nn.Conv2d)
    }


def price(shapes: Shapes, prices: Prices) -> float:
    return sum(map(prices.of, shapes.values()))


def least_share(model: Detector, prices: Prices, align: int = 16) -> float:
    """Of its price, what the model keeps when all that can go has gone."""
    groups, shapes = coupling.prunable_groups(model), conv_shapes(model)
    scores = {group.name: np.zeros(group.size) for group in groups}
    cut = choose_cut(groups, scores, coupling.branches(model), shapes, [(prices, 1e-9)], align)
    return price(cut.shapes, prices) / price(shapes, prices)


def choose_cut(
    groups: Sequence[ChannelGroup],
    scores: Mapping[str, np.ndarray],
    branches: Sequence[Sequence[str]],
    shapes: Shapes,
    limits: Sequence[tuple[Prices, float]],
    align: int,
) -> Cut:
    """Cuts until the model's price is within each limit, or nothing more can go.

    Each move takes the least score for the share of the exceeded limits that it saves. A move is a
    group's worst block of `align` channels, never its last, or one of `branches`.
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
        for layers in branches:
            inside = [name for name in left if name.startswith(tuple(f"{layer}." for layer in layers))]
            # A residual can tie a branch's channels to a layer outside it, and then it has no group.
            if len(inside) == len(layers) and any(len(left[name]) for name in inside):
                yield dict.fromkeys(inside, 0), layers

    def reshaped(keeps: dict[str, int]) -> Shapes:
        changed: Shapes = {}
        for name, keep in keeps.items():
            for member in by_name[name].members:
                if shape := changed.get(member.layer, shapes.get(member.layer)):
                    gone = (len(left[name]) - keep) * len(member.indices) / by_name[name].size
                    side = "out_channels" if member.is_output else "in_channels"
                    changed[member.layer] = shape._replace(**{side: getattr(shape, side) - gone})
        return changed

    while exceeded := [(prices, limit) for prices, limit in limits if price(shapes, prices) > limit]:
        offers = []
        for keeps, layers in moves():
            after = reshaped(keeps)
            before = {layer: shapes[layer] for layer in after}
            saved = sum((price(before, p) - price(after, p)) / limit for p, limit in exceeded)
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
