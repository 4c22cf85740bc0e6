"""Choosing cuts by the importance that they lose against the cost that they save.

A model's cost is a sum over the shapes of its convolutions, so a cut can be priced before it is made.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from torch import nn

from slimlab.compression.coupling import prunable_groups
from slimlab.compression.groups import ChannelGroup
from slimlab.compression.surgery import Branch, branches
from slimlab.metrics.prices import ConvShape, Prices
from slimlab.metrics.torch_cost import torch_cost
from slimlab.models.detector import Detector

Shapes = dict[nn.Module, ConvShape]


def conv_shapes(model: Detector) -> Shapes:
    """The shape of each convolution. One that runs on several maps has the pixels of them all."""
    shapes: Shapes = {}
    for layer in torch_cost(model).layers:
        conv = model.get_submodule(layer.name)
        if not isinstance(conv, nn.Conv2d):
            continue
        pixels = math.prod(layer.output_shape[2:])
        if conv in shapes:
            pixels += shapes[conv].pixels
        _, inputs_per_filter, kernel_height, kernel_width = conv.weight.shape
        shapes[conv] = ConvShape(
            in_channels=inputs_per_filter,
            out_channels=conv.out_channels,
            taps=kernel_height * kernel_width,
            pixels=pixels,
            depthwise=inputs_per_filter == 1 and conv.groups > 1,
        )
    return shapes


def price(shapes: Shapes, prices: Prices) -> float:
    """What these convolutions cost together."""
    return sum(prices.of(shape) for shape in shapes.values())


def shapes_after_removal(shapes: Shapes, removed_counts: Iterable[tuple[ChannelGroup, int]]) -> Shapes:
    """The new shapes of the convolutions that change if each group loses that many channels."""
    changed: Shapes = {}
    for group, count in removed_counts:
        for member in group.members:
            if member.layer not in shapes:  # a batch norm
                continue
            shape = changed.get(member.layer, shapes[member.layer])
            # A layer may hold a channel several times, as after a concatenation of its poolings.
            removed = count * len(member.indices) / group.size
            if member.is_output:
                changed[member.layer] = shape._replace(out_channels=shape.out_channels - removed)
            else:
                changed[member.layer] = shape._replace(in_channels=shape.in_channels - removed)
    return changed


def saving(shapes: Shapes, changed: Shapes, prices: Prices) -> float:
    """How much less the model costs once some of its `shapes` have `changed`."""
    return sum(prices.of(shapes[layer]) - prices.of(shape) for layer, shape in changed.items())


def channel_price(shapes: Shapes, group: ChannelGroup, prices: Prices) -> float:
    """What removing one channel of the group saves."""
    return saving(shapes, shapes_after_removal(shapes, [(group, 1)]), prices)


@dataclass
class Cut:
    """What to remove from a model."""

    channels: dict[str, list[int]]  # by group
    branches: list[str]  # layers that go whole
    shapes: Shapes  # afterwards


class _Move(NamedTuple):
    """One step of a cut."""

    kept_counts: dict[str, int]  # the channels that stay, in each group that loses any
    layers: Sequence[str] = ()  # that go whole


class _Excess(NamedTuple):
    """By how much a model is over one limit."""

    prices: Prices
    limit: float
    amount: float


def least_share(model: Detector, prices: Prices, align: int, whole_branches: bool) -> float:
    """The share of its price that the model keeps once `shrink`, with these options, can cut no more."""
    groups = prunable_groups(model)
    shapes = conv_shapes(model)
    equal_scores = {group.name: np.zeros(group.size) for group in groups}
    removable = branches(model, groups) if whole_branches else []
    unreachable_limit = (prices, 1e-9)
    cut = choose_cut(groups, equal_scores, removable, shapes, [unreachable_limit], align)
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

    `scores` gives each group's importances (channels,). A move is a group's worst block of `align`
    channels, never its last, or a `removable` branch. Each time, the move is made that loses the least
    importance for the share of the exceeded limits that it saves.
    """
    by_name = {group.name: group for group in groups}
    kept = {name: np.argsort(-scores[name], kind="stable") for name in by_name}  # channels, the best first
    cut = Cut(channels={name: [] for name in by_name}, branches=[], shapes=dict(shapes))
    while True:
        excesses = _excesses(cut.shapes, limits)
        if not excesses:
            return cut

        candidates = []
        for move in _moves(kept, removable, align):
            removed = {name: kept[name][count:] for name, count in move.kept_counts.items()}
            removed_counts = [(by_name[name], len(channels)) for name, channels in removed.items()]
            changed = shapes_after_removal(cut.shapes, removed_counts)
            saved = _share_saved(cut.shapes, changed, excesses)
            if saved > 0 and not _leaves_a_layer_without_input(changed):
                # The layers of a branch carry one signal in turn, so their scores do not add up.
                lost = max(scores[name][channels].sum() for name, channels in removed.items())
                candidates.append((lost / saved, move, changed))
        if not candidates:
            return cut

        _, move, changed = min(candidates, key=lambda candidate: candidate[0])
        cut.shapes.update(changed)
        cut.branches += [layer for layer in move.layers if layer not in cut.branches]
        for name, count in move.kept_counts.items():
            cut.channels[name] += kept[name][count:].tolist()
            kept[name] = kept[name][:count]


def _excesses(shapes: Shapes, limits: Sequence[tuple[Prices, float]]) -> list[_Excess]:
    excesses = [_Excess(prices, limit, price(shapes, prices) - limit) for prices, limit in limits]
    return [excess for excess in excesses if excess.amount > 0]


def _moves(kept: Mapping[str, np.ndarray], removable: Sequence[Branch], align: int) -> Iterator[_Move]:
    for name, channels in kept.items():
        if len(channels) > align:
            next_lower_multiple = (len(channels) - 1) // align * align
            yield _Move({name: next_lower_multiple})
    for branch in removable:
        if any(len(kept[name]) for name in branch.groups):
            yield _Move(dict.fromkeys(branch.groups, 0), branch.layers)


def _share_saved(shapes: Shapes, changed: Shapes, excesses: Sequence[_Excess]) -> float:
    """Saving more than an excess earns nothing, or the last move would be a needlessly large one."""
    return sum(min(amount, saving(shapes, changed, prices)) / limit for prices, limit, amount in excesses)


def _leaves_a_layer_without_input(changed: Shapes) -> bool:
    """True for the last branch that a layer reads. Channel counts are floats, so zero is under a half."""
    return any(shape.in_channels < 0.5 and shape.out_channels > 0.5 for shape in changed.values())
