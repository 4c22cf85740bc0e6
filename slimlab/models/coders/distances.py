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
        self.expectation.weight = nn.Parameter(torch.arange(float(BINS))[None], requires_grad=False)

    def priors(self, maps: Maps) -> Priors:
        return grid_priors(maps, self.strides, self.strides, torch.zeros(len(self.strides), 1, 2))

    def rows(self, maps: Maps) -> tuple[Tensor, Tensor]:
        """The logits of the bins (N, A, 4 * BINS), and of the classes."""
        return as_rows(maps[: len(self.strides)]), as_rows(maps[len(self.strides) :])

    def read(self, maps: Maps, priors: Priors) -> Predictions:
        bins, class_logits = self.rows(maps)
        return Predictions(self.boxes_xyxy(bins, priors), class_logits)

    def boxes_xyxy(self, bins: Tensor, priors: Priors) -> Tensor:
        odds = bins.reshape(bins.shape[0], -1, BINS).softmax(dim=2)
        distances = self.expectation(odds).reshape(bins.shape[0], -1, 4)
        return distances * torch.cat([-priors.steps, priors.steps], dim=1) + priors.centres_xy.repeat(1, 2)
