"""What turns a network's raw maps into boxes and scores."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

Maps = Sequence[Tensor]


class Priors(NamedTuple):
    """A row for each prediction, ordered by level, row, column and anchor. All are (A, 2), in pixels."""

    centres_xy: Tensor
    steps: Tensor  # the unit in which a prediction moves
    sizes_wh: Tensor


class Predictions(NamedTuple):
    boxes_xyxy: Tensor  # (N, A, 4), in input pixels
    class_logits: Tensor  # (N, A, classes)
    objectness_logits: Tensor | None = None  # (N, A, 1)


class Coder(nn.Module):
    """Reads a head's maps as boxes and scores."""

    per_cell = 1  # predictions

    def fit(self, sizes_wh: np.ndarray) -> None:
        """Suits any anchors to these box sizes (n, 2)."""

    def priors(self, maps: Maps) -> Priors:
        """They depend only on the maps' shapes, so an export holds them as constants."""
        raise NotImplementedError

    def read(self, maps: Maps, priors: Priors) -> Predictions:
        """The boxes and the logits that the maps stand for."""
        raise NotImplementedError

    def decode(self, maps: Maps, priors: Priors) -> tuple[Tensor, Tensor]:
        """`boxes_xyxy` (N, A, 4) in input pixels, and `scores` (N, A, classes)."""
        boxes_xyxy, class_logits, objectness = self.read(maps, priors)
        scores = class_logits.sigmoid()
        return boxes_xyxy, scores if objectness is None else objectness.sigmoid() * scores


def grid_priors(maps: Maps, strides: Sequence[int], steps: Sequence[float], anchors_wh: Tensor) -> Priors:
    """For the first maps, one a stride. `anchors_wh` is (levels, anchors a cell, 2)."""
    levels = []
    for raw, stride, step, own_wh in zip(maps, strides, steps, anchors_wh, strict=False):
        columns = torch.arange(raw.shape[3], device=raw.device)
        rows = torch.arange(raw.shape[2], device=raw.device)
        cells = torch.stack(torch.meshgrid(columns, rows, indexing="xy"), dim=2).view(-1, 1, 2)
        centres, sizes = torch.broadcast_tensors((cells + 0.5) * stride, own_wh.to(raw.device))
        own_steps = torch.full_like(centres, step)
        levels.append(torch.stack([centres, own_steps, sizes]).flatten(1, 2))
    return Priors(*torch.cat(levels, dim=1))


def as_rows(maps: Maps, anchors: int = 1) -> Tensor:
    """Maps (N, anchors * K, H, W) to float32 (N, A, K)."""
    image_count = maps[0].shape[0]
    row_length = maps[0].shape[1] // anchors
    levels = [raw.permute(0, 2, 3, 1).reshape(image_count, -1, row_length) for raw in maps]
    return torch.cat(levels, dim=1).float()


def corners(centres_xy: Tensor, halves_wh: Tensor) -> Tensor:
    """`boxes_xyxy` from centres and half sizes."""
    return torch.cat([centres_xy - halves_wh, centres_xy + halves_wh], dim=-1)
