"""Sparse training: an L1 penalty on the scales (gammas) of prunable channels.

A channel without a batch norm has its filter's length for a gamma, which makes the penalty a group lasso.
"""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor

from slimlab.compression.groups import ChannelGroup, magnitudes

REACHED_AT = 0.7  # the share of the run after which the unwanted gammas are at zero
GRADIENT_MEMORY = 0.97


def _each_row(factors: Tensor, weight: Tensor) -> Tensor:
    return factors.view(-1, *[1] * (weight.ndim - 1))


class FixedL1:
    """`loss + strength * sum(|gamma|)`, as published."""

    def __init__(self, groups: Sequence[ChannelGroup], strength: float) -> None:
        self.weights = list(dict.fromkeys(m.layer.weight for group in groups for m in group.scalers))
        self.strength = strength
        self.state: dict[str, Tensor] = {}

    def before_step(self) -> None:
        for weight in self.weights:
            assert weight.grad is not None
            lengths = _each_row(magnitudes(weight), weight).clamp(min=1e-12)
            weight.grad.add_(weight.detach() / lengths, alpha=self.strength)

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
        self.layers = list(dict.fromkeys(m.layer for group in groups for m in group.scalers))
        device = self.layers[0].weight.device
        # For each row of each layer, its channel, counted through all groups. Pinned rows share one more.
        count = sum(group.size for group in groups)
        owners, first = {layer: torch.full((len(layer.weight),), count) for layer in self.layers}, 0
        for group in groups:
            for member in group.scalers:
                owners[member.layer][member.indices] = first + member.channels
            first += group.size
        self.owners = torch.cat(list(owners.values())).to(device)
        self.counts = self.owners.bincount()[:count]
        self.weights = (
            torch.tensor(weights).repeat_interleave(torch.tensor([g.size for g in groups])).to(device)
        )
        self.state = {"start": self._gammas().quantile(share), "squares": torch.zeros(count, device=device)}

    def before_step(self) -> None:
        slopes = (layer.weight.grad for layer in self.layers)
        sizes = (magnitudes(slope) / slope[0].numel() ** 0.5 for slope in slopes if slope is not None)
        self.state["squares"].lerp_(self._by_channel(sizes).square(), 1 - GRADIENT_MEMORY)

    @torch.no_grad()
    def after_step(self, share_done: float) -> None:
        gammas, noise = self._gammas(), self.state["squares"].sqrt()
        pull = self.weights / (noise + 0.1 * noise.mean() + 1e-20)
        level = self.state["start"] * max(0.0, 1 - share_done / REACHED_AT) ** 3
        strength = ((gammas - level) / pull).quantile(self.share).clamp(min=0)
        factors = (1 - strength * pull / gammas.clamp(min=1e-12)).clamp(min=0)
        by_layer = torch.cat([factors, factors.new_ones(1)])[self.owners].split(
            [len(x.weight) for x in self.layers]
        )
        # The shift shrinks with the scale. A channel at zero then gives nothing, and is free to remove.
        for layer, factor in zip(self.layers, by_layer, strict=True):
            for part in layer.parameters():
                part.mul_(_each_row(factor, part))

    def _gammas(self) -> Tensor:
        return self._by_channel(magnitudes(layer.weight) for layer in self.layers)

    def _by_channel(self, per_layer: Iterable[Tensor]) -> Tensor:
        """Means."""
        return self.owners.bincount(torch.cat(list(per_layer)))[: len(self.counts)] / self.counts
