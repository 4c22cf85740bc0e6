"""The gradient harmonizing mechanism (Li, Liu and Wang 2019): common difficulties count for less."""

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from slimlab.models.losses.common import mean_over_ranks

MAX_WEIGHT = 100.0
MU = 0.02


class _Harmonized(nn.Module):
    counts: Tensor  # a moving average of each bin's samples; zero until it has had any

    def __init__(self, bins: int, momentum: float) -> None:
        super().__init__()
        self.momentum = momentum
        self.register_buffer("counts", torch.zeros(bins))

    def weighted_mean(self, losses: Tensor, gradient_norms: Tensor) -> Tensor:
        """Each sample weighs the inverse density of its bin. The norms lie from 0 to 1."""
        bins = len(self.counts)
        places = (gradient_norms.detach().nan_to_num() * bins).long().clamp(max=bins - 1)
        now = mean_over_ranks(places.flatten().bincount(minlength=bins))
        averaged = torch.where(self.counts > 0, now.lerp(self.counts, self.momentum), now)
        self.counts.copy_(torch.where(now > 0, averaged, self.counts))
        weights = (now.sum() / (self.counts * (now > 0).sum())).clamp(max=MAX_WEIGHT)
        # Uncapped, the weights add up to the number of samples. Capped, that divisor would fade the loss out.
        return (weights[places] * losses).sum() / (weights.nan_to_num() * now).sum().clamp(min=1e-9)


class GhmClassLoss(_Harmonized):
    def __init__(self, bins: int) -> None:
        super().__init__(bins, momentum=0.75)

    def forward(self, logits: Tensor, wanted: Tensor) -> Tensor:
        losses = binary_cross_entropy_with_logits(logits, wanted, reduction="none")
        return self.weighted_mean(losses, (logits.sigmoid() - wanted).abs())


class GhmBoxLoss(_Harmonized):
    def __init__(self) -> None:
        super().__init__(bins=10, momentum=0.7)

    def forward(self, errors: Tensor) -> Tensor:
        lengths = (errors.square() + MU**2).sqrt()
        harmonized = self.weighted_mean(lengths - MU, errors.abs() / lengths)
        # It takes the last bin for outliers. While most errors lie there, that would stop the boxes learning.
        plain = (lengths - MU).sum() / mean_over_ranks(errors.new_tensor(errors.numel())).clamp(min=1)
        return torch.where(2 * self.counts[-1] > self.counts.sum(), plain, harmonized)
