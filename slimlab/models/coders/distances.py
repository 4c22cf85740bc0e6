"""Boxes without anchors: a distribution over each side's distance from the cell (Li et al. 2020, DFL)."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from slimlab.models.coders.base import Coder, Maps, Predictions, Priors, as_rows, grid_priors

BINS = 16


class DistanceCoder(Coder):
    def __init__(self, strides: Sequence[int]) -> None:
        super().__init__()
        self.strides = tuple(strides)
        self.expectation = nn.Linear(BINS, 1, bias=False)
        bin_distances = torch.arange(float(BINS))
        self.expectation.weight = nn.Parameter(bin_distances[None], requires_grad=False)

    def priors(self, maps: Maps) -> Priors:
        return grid_priors(maps, self.strides, self.strides, torch.zeros(len(self.strides), 1, 2))

    def rows(self, maps: Maps) -> tuple[Tensor, Tensor]:
        """The logits of the bins (N, A, 4 * BINS), and of the classes."""
        levels = len(self.strides)
        return as_rows(maps[:levels]), as_rows(maps[levels:])

    def read(self, maps: Maps, priors: Priors) -> Predictions:
        bins, class_logits = self.rows(maps)
        return Predictions(self.boxes_xyxy(bins, priors), class_logits)

    def boxes_xyxy(self, bins: Tensor, priors: Priors) -> Tensor:
        """Each side lies at the expected distance from its cell's centre."""
        image_count = bins.shape[0]
        probabilities = bins.reshape(image_count, -1, BINS).softmax(dim=2)
        distances = self.expectation(probabilities).reshape(image_count, -1, 4)
        signed_steps = torch.cat([-priors.steps, priors.steps], dim=1)
        return distances * signed_steps + priors.centres_xy.repeat(1, 2)
