"""Anchor boxes: fitting them to a set, and decoding predictions against them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

ANCHORS_PER_CELL = 3
DARKNET_ANCHORS_WH = ((10, 14), (23, 27), (37, 58), (81, 82), (135, 169), (344, 319))


class Priors(NamedTuple):
    """A row for each prediction, ordered by level, row, column and anchor. All are (A, 2), in pixels."""

    centres_xy: Tensor
    strides: Tensor
    sizes_wh: Tensor


class AnchorCoder(nn.Module):
    """Turns raw maps into boxes and scores.

    A centre can move one cell each way, so that neighbouring cells learn the same object, and a size
    reaches four times its anchor's.
    """

    anchors_wh: Tensor  # (levels, ANCHORS_PER_CELL, 2)

    def __init__(self, strides: Sequence[int]) -> None:
        super().__init__()
        self.strides = tuple(strides)
        anchors_wh = torch.tensor(DARKNET_ANCHORS_WH, dtype=torch.float32)
        self.register_buffer("anchors_wh", anchors_wh.view(len(strides), ANCHORS_PER_CELL, 2))

    def fit(self, sizes_wh: np.ndarray) -> None:
        """k-means on the logarithm of box sizes (n, 2), started from their quantiles by area."""
        points = np.log(sizes_wh[np.argsort(sizes_wh.prod(axis=1))])
        count = len(self.strides) * ANCHORS_PER_CELL
        centres = points[((np.arange(count) + 0.5) / count * len(points)).astype(int)]
        for _ in range(30):
            nearest = ((points[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)
            for index in np.unique(nearest):
                centres[index] = points[nearest == index].mean(axis=0)
        fitted = np.exp(centres[np.argsort(centres.sum(axis=1))])
        self.anchors_wh.copy_(torch.from_numpy(fitted).view_as(self.anchors_wh))

    def priors(self, maps: Sequence[Tensor]) -> Priors:
        levels = []
        for raw, stride, anchors_wh in zip(maps, self.strides, self.anchors_wh, strict=True):
            columns, rows = (torch.arange(raw.shape[axis], device=raw.device) for axis in (3, 2))
            cells = torch.stack(torch.meshgrid(columns, rows, indexing="xy"), dim=2).view(-1, 1, 2)
            centres, sizes = torch.broadcast_tensors((cells + 0.5) * stride, anchors_wh)
            levels.append(torch.stack([centres, torch.full_like(centres, stride), sizes]).flatten(1, 2))
        return Priors(*torch.cat(levels, dim=1))

    @staticmethod
    def flatten(maps: Sequence[Tensor]) -> Tensor:
        """Maps (N, anchors * K, H, W) to logits (N, A, K): x, y, width, height, objectness, classes."""
        count, values = maps[0].shape[0], maps[0].shape[1] // ANCHORS_PER_CELL
        return torch.cat([raw.permute(0, 2, 3, 1).reshape(count, -1, values) for raw in maps], dim=1).float()

    @staticmethod
    def boxes_xyxy(sigmoids: Tensor, priors: Priors) -> Tensor:
        centres = sigmoids[..., :2] * (2 * priors.strides) + (priors.centres_xy - priors.strides)
        roots = sigmoids[..., 2:4]
        halves = roots * roots * (2 * priors.sizes_wh)
        return torch.cat([centres - halves, centres + halves], dim=-1)

    def decode(self, maps: Sequence[Tensor], priors: Priors) -> tuple[Tensor, Tensor]:
        """`boxes_xyxy` (N, A, 4) in input pixels, and `scores` (N, A, classes)."""
        sigmoids = self.flatten(maps).sigmoid()
        return self.boxes_xyxy(sigmoids, priors), sigmoids[..., 4:5] * sigmoids[..., 5:]
