"""Cutting channels and branches out of a model, checked against the same model with them silenced."""

import copy
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from slimlab.compression.groups import ChannelGroup, Removals, lost_inputs
from slimlab.core.errors import SlimlabError
from slimlab.metrics.agreement import check_agreement
from slimlab.models.blocks.basic import Removed
from slimlab.models.detector import Detector, evaluating


class Branch(NamedTuple):
    """Layers that their block can do without, and the groups of their channels."""

    layers: list[str]
    groups: list[str]


def branches(model: Detector, groups: Sequence[ChannelGroup]) -> list[Branch]:
    """Not those with a pinned layer, or with channels that a shortcut ties to a layer outside."""
    writers, found = {group.name: {m.layer for m in group.writers} for group in groups}, []
    for name, block in model.named_modules():
        for children in getattr(block, "branches", ()):
            left = [child for child in children if not isinstance(block.get_submodule(child), Removed)]
            inner = (layer for child in left for layer in block.get_submodule(child).modules())
            convs = {layer for layer in inner if isinstance(layer, nn.Conv2d)}
            own = [group for group, layers in writers.items() if layers & convs]
            if convs and set().union(*map(writers.__getitem__, own)) == convs:
                found.append(Branch([f"{name}.{child}" for child in left], own))
    return found


def remove_channels(model: Detector, removals: Removals, whole: Iterable[str] = ()) -> None:
    """Cuts the channels out of the groups' layers. The groups are stale afterwards.

    `whole` names the layers of branches that go altogether; `removals` must list all their channels.
    """
    with evaluating(model):
        _cut_checked(model, removals, whole, model.trial_input())


def unsafe_groups(model: Detector, groups: Sequence[ChannelGroup]) -> list[ChannelGroup]:
    """Those whose cutting does more than silence them, found by halving on copies."""
    trial, copies = copy.deepcopy((model, groups))
    for layer in trial.eval().modules():
        if isinstance(layer, nn.BatchNorm2d):  # on the batch's statistics, even an untrained model answers
            layer.train()
    images, rng = model.trial_input(), np.random.default_rng(0)
    removals = [(group, rng.permutation(group.size)[: group.size // 2].tolist()) for group in copies]
    try:
        _cut_checked(trial, removals, (), torch.cat([images, images.flip(1) ** 2]))
    except (SlimlabError, RuntimeError, IndexError, ValueError):
        if len(groups) <= 1:
            return list(groups)
        half = len(groups) // 2
        return unsafe_groups(model, groups[:half]) + unsafe_groups(model, groups[half:])
    return []


@torch.no_grad()
def _cut_checked(model: Detector, removals: Removals, whole: Iterable[str], images: Tensor) -> None:
    def silence(indices: list[int], _: nn.Module, inputs: tuple[Tensor, ...]) -> Tensor:
        return inputs[0].index_fill(1, torch.tensor(indices, device=images.device), 0)

    def outputs() -> list[np.ndarray]:
        # cuDNN would round to TF32, and differently for each width.
        with torch.backends.cudnn.flags(enabled=False):
            return [raw.cpu().numpy() for raw in model(images)]

    with ExitStack() as hooks:
        for layer, indices in lost_inputs(removals).items():
            hooks.enter_context(layer.register_forward_pre_hook(partial(silence, indices)))
        masked = outputs()
    _cut(model, removals, whole)
    check_agreement("pruning", masked, outputs())


def _cut(model: Detector, removals: Removals, whole: Iterable[str]) -> None:
    for name in sorted(whole, reverse=True):  # an inner branch before the one that holds it
        model.set_submodule(name, Removed())
    left = set(model.modules())
    doomed: dict[tuple[nn.Conv2d | nn.BatchNorm2d, bool], set[int]] = defaultdict(set)
    cuts = {}
    for group, channels in removals:
        for member in group.members:
            doomed[member.layer, member.is_output].update(member.indices_of(channels))
            cuts[member.layer, member.is_output] = member.cut
    # One cut a side of each layer, so that all indices still mean what they meant when traced.
    for (layer, is_output), indices in doomed.items():
        if indices and layer in left:
            cuts[layer, is_output](layer, sorted(indices))
