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
    """The branches that can go whole.

    That leaves out those with a pinned layer, or with channels that a shortcut ties to a layer outside.
    """
    writers = {}
    for group in groups:
        writers[group.name] = {writer.layer for writer in group.writers}

    found = []
    for block_name, block in model.named_modules():
        for children in getattr(block, "branches", ()):
            remaining = [child for child in children if not isinstance(block.get_submodule(child), Removed)]
            convs = _convs_within(block, remaining)
            group_names = [name for name, layers in writers.items() if layers & convs]
            tied_convs = {layer for name in group_names for layer in writers[name]}
            if convs and tied_convs == convs:
                layer_names = [f"{block_name}.{child}" for child in remaining]
                found.append(Branch(layer_names, group_names))
    return found


def _convs_within(block: nn.Module, children: Sequence[str]) -> set[nn.Conv2d]:
    layers = [layer for child in children for layer in block.get_submodule(child).modules()]
    return {layer for layer in layers if isinstance(layer, nn.Conv2d)}


def remove_channels(model: Detector, removals: Removals, whole: Iterable[str] = ()) -> None:
    """Cuts the channels out of the groups' layers. The groups are stale afterwards.

    `whole` names the layers of branches that go altogether; `removals` must list all their channels.
    """
    with evaluating(model):
        _cut_checked(model, removals, whole, model.trial_input())


def unsafe_groups(model: Detector, groups: Sequence[ChannelGroup]) -> list[ChannelGroup]:
    """The groups whose cutting does more than silence them, found by bisection."""
    if _passes_trial_cut(model, groups):
        return []
    if len(groups) <= 1:
        return list(groups)
    half = len(groups) // 2
    return unsafe_groups(model, groups[:half]) + unsafe_groups(model, groups[half:])


def _passes_trial_cut(model: Detector, groups: Sequence[ChannelGroup]) -> bool:
    """Removes half of each group from a copy of the model."""
    trial_model, trial_groups = copy.deepcopy((model, groups))
    for layer in trial_model.eval().modules():
        if isinstance(layer, nn.BatchNorm2d):  # on the batch's statistics, even an untrained model answers
            layer.train()
    image = model.trial_input()
    other_image = image.flip(1) ** 2
    rng = np.random.default_rng(0)
    removals = []
    for group in trial_groups:
        random_half = rng.permutation(group.size)[: group.size // 2]
        removals.append((group, random_half.tolist()))
    try:
        _cut_checked(trial_model, removals, (), torch.cat([image, other_image]))
    except (SlimlabError, RuntimeError, IndexError, ValueError):
        return False
    return True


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
        silenced_outputs = outputs()
    _cut(model, removals, whole)
    check_agreement("pruning", silenced_outputs, outputs())


def _cut(model: Detector, removals: Removals, whole: Iterable[str]) -> None:
    for name in sorted(whole, reverse=True):  # an inner branch before the one that holds it
        model.set_submodule(name, Removed())
    remaining_layers = set(model.modules())

    # Each side of a layer is cut once, so that all indices still mean what they meant when traced.
    indices_by_side: dict[tuple[nn.Conv2d | nn.BatchNorm2d, bool], set[int]] = defaultdict(set)
    cut_by_side = {}
    for group, channels in removals:
        for member in group.members:
            side = (member.layer, member.is_output)
            indices_by_side[side].update(member.indices_of(channels))
            cut_by_side[side] = member.cut
    for (layer, is_output), indices in indices_by_side.items():
        if indices and layer in remaining_layers:
            cut_side = cut_by_side[layer, is_output]
            cut_side(layer, sorted(indices))
