"""Sparse training: an L1 penalty on the scales (gammas) of prunable channels.

A channel without a batch norm has its filter's length for a gamma, which makes the penalty a group lasso.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from slimlab.compression.groups import ChannelGroup, magnitudes

REACHED_AT = 0.7  # the share of the run after which the unwanted gammas are at zero
GRADIENT_MEMORY = 0.97


def _scaler_layers(groups: Sequence[ChannelGroup]) -> list[nn.Conv2d | nn.BatchNorm2d]:
    """The layers that hold the groups' gammas, each once."""
    layers = [scaler.layer for group in groups for scaler in group.scalers]
    return list(dict.fromkeys(layers))


def _for_each_row(factors: Tensor, weight: Tensor) -> Tensor:
    """Shapes `factors` (rows,) so that they broadcast over `weight` (rows, ...)."""
    other_axes = [1] * (weight.ndim - 1)
    return factors.view(-1, *other_axes)


class FixedL1:
    """`loss + strength * sum(|gamma|)`, as published (Liu et al. 2017)."""

    def __init__(self, groups: Sequence[ChannelGroup], strength: float) -> None:
        self.weights = list(dict.fromkeys(layer.weight for layer in _scaler_layers(groups)))
        self.strength = strength
        self.state: dict[str, Tensor] = {}

    def before_step(self) -> None:
        """Adds the penalty's gradient."""
        for weight in self.weights:
            assert weight.grad is not None
            lengths = _for_each_row(magnitudes(weight), weight).clamp(min=1e-12)
            weight.grad.add_(weight.detach() / lengths, alpha=self.strength)

    def after_step(self, share_done: float) -> None:
        """Leaves the weights as they are."""


class SteeredL1:
    """L1 whose strength is worked out at each step, so that `share` of the channels end at zero.

    A fixed strength does nothing in a short run and ruins a long one. Here the `share` quantile of
    |gamma| is given a cubic path to zero, and each step applies the least soft-thresholding that keeps
    it there. As under Adam, a channel's step is divided by the size of its recent gradients, so channels
    that the loss cares about barely move. `weights` scales the penalty of each group.

    Channels are numbered through all groups, and rows through the weights of all layers with gammas.
    """

    def __init__(self, groups: Sequence[ChannelGroup], share: float, weights: Sequence[float]) -> None:
        self.share = share
        self.layers = _scaler_layers(groups)
        device = self.layers[0].weight.device
        group_sizes = [group.size for group in groups]
        self.channel_count = sum(group_sizes)
        self.channel_of_row = self._number_rows(groups).to(device)
        self.rows_per_channel = self.channel_of_row.bincount()[: self.channel_count]
        self.channel_weights = torch.tensor(weights).repeat_interleave(torch.tensor(group_sizes)).to(device)
        self.state = {
            "start": self._gammas().quantile(share),
            "squares": torch.zeros(self.channel_count, device=device),  # of each channel's recent gradients
        }

    def _number_rows(self, groups: Sequence[ChannelGroup]) -> Tensor:
        """Each row's channel. Rows that cannot be pruned share one more channel, after the last."""
        by_layer = {layer: torch.full((len(layer.weight),), self.channel_count) for layer in self.layers}
        group_start = 0
        for group in groups:
            for scaler in group.scalers:
                by_layer[scaler.layer][scaler.indices] = group_start + scaler.channels
            group_start += group.size
        return torch.cat(list(by_layer.values()))

    def before_step(self) -> None:
        """Updates the moving average of each channel's squared gradient."""
        root_mean_squares = []
        for layer in self.layers:
            gradient = layer.weight.grad
            if gradient is not None:
                root_mean_squares.append(magnitudes(gradient) / gradient[0].numel() ** 0.5)
        self.state["squares"].lerp_(self._channel_means(root_mean_squares).square(), 1 - GRADIENT_MEMORY)

    @torch.no_grad()
    def after_step(self, share_done: float) -> None:
        """Soft-thresholds the gammas, so that their quantile is back on its path."""
        gammas = self._gammas()
        gradient_sizes = self.state["squares"].sqrt()
        unit_thresholds = self.channel_weights / (gradient_sizes + 0.1 * gradient_sizes.mean() + 1e-20)
        target_quantile = self.state["start"] * max(0.0, 1 - share_done / REACHED_AT) ** 3
        strengths_to_reach_it = (gammas - target_quantile) / unit_thresholds
        strength = strengths_to_reach_it.quantile(self.share).clamp(min=0)
        factors = (1 - strength * unit_thresholds / gammas.clamp(min=1e-12)).clamp(min=0)
        self._scale_channels(factors)

    def _scale_channels(self, factors: Tensor) -> None:
        """The shift shrinks with the scale. A channel at zero then gives nothing, and is free to remove."""
        with_unpruned = torch.cat([factors, factors.new_ones(1)])
        row_counts = [len(layer.weight) for layer in self.layers]
        by_layer = with_unpruned[self.channel_of_row].split(row_counts)
        for layer, row_factors in zip(self.layers, by_layer, strict=True):
            for parameter in layer.parameters():
                parameter.mul_(_for_each_row(row_factors, parameter))

    def _gammas(self) -> Tensor:
        return self._channel_means([magnitudes(layer.weight) for layer in self.layers])

    def _channel_means(self, row_values: list[Tensor]) -> Tensor:
        """From each layer's values (rows,) to each channel's mean (channels,)."""
        sums = self.channel_of_row.bincount(weights=torch.cat(row_values))
        return sums[: self.channel_count] / self.rows_per_channel
