"""Sparse training: an L1 penalty on the batch-norm scales (gammas) of prunable channels."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from slimlab.compression.coupling import ChannelGroup, Member
from slimlab.core.cost import Cost

REACHED_AT = 0.7  # the share of the run after which the unwanted gammas are at zero
GRADIENT_MEMORY = 0.97


class FixedL1:
    """`loss + strength * sum(|gamma|)`, as published."""

    def __init__(self, groups: Sequence[ChannelGroup], strength: float) -> None:
        self.gammas = list(dict.fromkeys(norm.layer.weight for group in groups for norm in group.norms))
        self.strength = strength
        self.state: dict[str, Tensor] = {}

    def before_step(self) -> None:
        for gamma in self.gammas:
            assert gamma.grad is not None
            gamma.grad.add_(gamma.detach().sign(), alpha=self.strength)

    def after_step(self, share_done: float) -> None:
        pass


class SteeredL1:
    """L1 whose strength is worked out at each step, so that `share` of the channels end at zero.

    A fixed strength does nothing in a short run and ruins a long one. Here the `share` quantile of
    |gamma| is given a cubic path to zero, and each step applies the least soft-thresholding that keeps
    it there. As under Adam, a channel's step is divided by the size of its recent gradients, so channels
    that the loss cares about barely move. `weights` scales the penalty of each group.
    """

    def __init__(self, groups: Sequence[ChannelGroup], share: float, weights: Sequence[float]) -> None:
        self.share = share
        self.layers = list(dict.fromkeys(norm.layer for group in groups for norm in group.norms))
        device = self.layers[0].weight.device
        # For each entry of each batch norm, the channel that it belongs to, counted through all groups.
        owners = {layer: torch.zeros(len(layer.weight), dtype=torch.long) for layer in self.layers}
        first = 0
        for group in groups:
            for norm in group.norms:
                owners[norm.layer][norm.indices] = first + norm.channels
            first += group.size
        self.owners = torch.cat(list(owners.values())).to(device)
        self.counts = self.owners.bincount()
        self.weights = (
            torch.tensor(weights).repeat_interleave(torch.tensor([g.size for g in groups])).to(device)
        )
        self.state = {"start": self._gammas().quantile(share), "squares": torch.zeros(first, device=device)}

    def before_step(self) -> None:
        squares = self._by_channel([layer.weight.grad for layer in self.layers]).square()
        self.state["squares"].lerp_(squares, 1 - GRADIENT_MEMORY)

    @torch.no_grad()
    def after_step(self, share_done: float) -> None:
        gammas, noise = self._gammas(), self.state["squares"].sqrt()
        pull = self.weights / (noise + 0.1 * noise.mean() + 1e-20)
        level = self.state["start"] * max(0.0, 1 - share_done / REACHED_AT) ** 3
        strength = ((gammas - level) / pull).quantile(self.share).clamp(min=0)
        factors = (1 - strength * pull / gammas.clamp(min=1e-12)).clamp(min=0)[self.owners]
        # The shift shrinks with the scale. A channel at zero then gives nothing, and is free to remove.
        for layer, factor in zip(
            self.layers, factors.split([len(x.weight) for x in self.layers]), strict=True
        ):
            layer.weight.mul_(factor)
            layer.get_parameter("bias").mul_(factor)

    def _gammas(self) -> Tensor:
        return self._by_channel([layer.weight for layer in self.layers])

    def _by_channel(self, per_layer: Sequence[Tensor | None]) -> Tensor:
        """Mean magnitudes."""
        values = torch.cat([part.detach().abs() for part in per_layer if part is not None])
        return self.owners.bincount(values) / self.counts


def macs_per_channel(model: nn.Module, cost: Cost, groups: Sequence[ChannelGroup]) -> list[float]:
    """For each group, the multiply-accumulates that removing one of its channels saves."""
    layers = {model.get_submodule(layer.name): layer for layer in cost.layers}

    def saved(member: Member) -> float:
        layer = layers[member.layer]
        return (
            layer.macs
            * len(member.indices)
            / (layer.output_shape if member.is_output else layer.input_shape)[1]
        )

    return [sum(map(saved, group.members)) / group.size for group in groups]
