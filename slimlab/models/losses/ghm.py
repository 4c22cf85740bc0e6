"""The gradient harmonizing mechanism (Li, Liu and Wang 2019): common difficulties count for less."""

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from slimlab.models.losses.common import mean_over_ranks

MAX_WEIGHT = 100.0
MU = 0.02  # the error at which the paper's authentic smooth L1 turns from square to linear


class _Harmonized(nn.Module):
    counts: Tensor  # a moving average of each bin's samples; zero until it has had any

    def __init__(self, bins: int, momentum: float) -> None:
        super().__init__()
        self.momentum = momentum
        self.register_buffer("counts", torch.zeros(bins))

    def weighted_mean(self, losses: Tensor, gradient_norms: Tensor) -> Tensor:
        """The mean of `losses`, where each sample weighs the inverse density of its bin.

        `gradient_norms` has the shape of `losses`, and lies from 0 to 1.
        """
        bin_count = len(self.counts)
        bin_ids = (gradient_norms.detach().nan_to_num() * bin_count).long().clamp(max=bin_count - 1)
        batch_counts = mean_over_ranks(bin_ids.flatten().bincount(minlength=bin_count))
        self._update_counts(batch_counts)

        filled_bins = (batch_counts > 0).sum()
        bin_weights = (batch_counts.sum() / (self.counts * filled_bins)).clamp(max=MAX_WEIGHT)
        # Uncapped, the weights add up to the number of samples. Capped, that divisor would fade the loss out.
        total_weight = (bin_weights.nan_to_num() * batch_counts).sum().clamp(min=1e-9)
        return (bin_weights[bin_ids] * losses).sum() / total_weight

    def _update_counts(self, batch_counts: Tensor) -> None:
        """A bin's first count is taken as it is, and a bin that is empty in this batch keeps its average."""
        averaged = torch.where(self.counts > 0, batch_counts.lerp(self.counts, self.momentum), batch_counts)
        self.counts.copy_(torch.where(batch_counts > 0, averaged, self.counts))


class GhmClassLoss(_Harmonized):
    """GHM-C, the harmonized cross-entropy."""

    def __init__(self, bins: int) -> None:
        super().__init__(bins, momentum=0.75)

    def forward(self, logits: Tensor, target_scores: Tensor) -> Tensor:
        """A scalar, from two tensors of one shape."""
        losses = binary_cross_entropy_with_logits(logits, target_scores, reduction="none")
        gradient_norms = (logits.sigmoid() - target_scores).abs()
        return self.weighted_mean(losses, gradient_norms)


class GhmBoxLoss(_Harmonized):
    """GHM-R, the harmonized authentic smooth L1 loss."""

    def __init__(self) -> None:
        super().__init__(bins=10, momentum=0.7)

    def forward(self, errors: Tensor) -> Tensor:
        """A scalar, from the errors (pairs, 4) of the box deltas."""
        lengths = (errors.square() + MU**2).sqrt()
        gradient_norms = errors.abs() / lengths
        harmonized_mean = self.weighted_mean(lengths - MU, gradient_norms)

        # It takes the last bin for outliers. While most errors lie there, that would stop the boxes learning.
        error_count = mean_over_ranks(errors.new_tensor(errors.numel())).clamp(min=1)
        plain_mean = (lengths - MU).sum() / error_count
        most_are_outliers = 2 * self.counts[-1] > self.counts.sum()
        return torch.where(most_are_outliers, plain_mean, harmonized_mean)
