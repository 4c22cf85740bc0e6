"""Boxes that are coded against anchors."""

import warnings
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from slimlab.models.coders.base import Coder, Maps, Predictions, Priors, as_rows, corners, grid_priors

KMEANS_ROUNDS = 30
MIN_SIDE = 0.01  # in pixels; rounding can leave a sliver of a box no width, which has no logarithm
MAX_LOG_SIZE = 10.0  # keeps the exponential finite


class AnchorCoder(Coder):
    """YOLO's, with an objectness.

    A centre can move one cell each way, so that neighbouring cells learn the same object, and a size
    reaches four times its anchor's.
    """

    anchors_wh: Tensor  # (levels, anchors a cell, 2)

    def __init__(self, strides: Sequence[int], anchors_wh: Sequence[Sequence[float]]) -> None:
        super().__init__()
        self.strides = tuple(strides)
        self.reaches = [2.0 * stride for stride in strides]  # how far a centre can move, in pixels
        self.register_buffer("anchors_wh", torch.tensor(anchors_wh).float().view(len(strides), -1, 2))
        self.per_cell = self.anchors_wh.shape[1]

    def fit(self, sizes_wh: np.ndarray) -> None:
        """k-means on the logarithm of box sizes, started from their quantiles by area."""
        from scipy.cluster.vq import kmeans2  # slow to import, and only a new training needs it

        by_area = np.argsort(sizes_wh.prod(axis=1))
        log_sizes = np.log(sizes_wh[by_area].clip(min=MIN_SIDE))
        count = len(self.strides) * self.per_cell
        quantiles = (np.arange(count) + 0.5) / count
        starts = log_sizes[(quantiles * len(log_sizes)).astype(int)]
        # With few distinct sizes some clusters stay empty. Their anchors keep their starts, which is fine.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            centres, _ = kmeans2(log_sizes, starts, iter=KMEANS_ROUNDS, minit="matrix")

        small_first = np.argsort(centres.sum(axis=1))
        fitted_wh = torch.from_numpy(np.exp(centres[small_first]))
        self.anchors_wh.copy_(fitted_wh.view_as(self.anchors_wh))

    def priors(self, maps: Maps) -> Priors:
        return grid_priors(maps, self.strides, self.reaches, self.anchors_wh)

    def read(self, maps: Maps, priors: Priors) -> Predictions:
        logits = as_rows(maps, self.per_cell)
        boxes_xyxy = self._boxes(logits, logits[..., :4].sigmoid(), priors)
        return Predictions(boxes_xyxy, class_logits=logits[..., 5:], objectness_logits=logits[..., 4:5])

    def decode(self, maps: Maps, priors: Priors) -> tuple[Tensor, Tensor]:
        """With one sigmoid for all, which runtimes do faster than three."""
        logits = as_rows(maps, self.per_cell)
        sigmoids = logits.sigmoid()
        boxes_xyxy = self._boxes(logits, sigmoids, priors)
        scores = sigmoids[..., 4:5] * sigmoids[..., 5:]
        return boxes_xyxy, scores

    def _boxes(self, logits: Tensor, sigmoids: Tensor, priors: Priors) -> Tensor:
        centres = sigmoids[..., :2] * priors.steps + (priors.centres_xy - priors.steps / 2)
        return corners(centres, self._halves(logits, sigmoids, priors))

    def _halves(self, logits: Tensor, sigmoids: Tensor, priors: Priors) -> Tensor:
        roots = sigmoids[..., 2:4]
        return roots * roots * (2 * priors.sizes_wh)


class DarknetCoder(AnchorCoder):
    """A centre moves over `scale_x_y` cells, and a size is an exponential."""

    def __init__(
        self, strides: Sequence[int], anchors_wh: Sequence[Sequence[float]], scales_x_y: Sequence[float]
    ) -> None:
        super().__init__(strides, anchors_wh)
        self.reaches = [scale * stride for scale, stride in zip(scales_x_y, strides, strict=True)]

    def _halves(self, logits: Tensor, sigmoids: Tensor, priors: Priors) -> Tensor:
        return _exponential_halves(logits[..., 2:4], priors)


class DeltaCoder(Coder):
    """RetinaNet's: offsets in anchor sizes, and log sizes. A cell has three sizes in three shapes."""

    per_cell = 9
    anchors_wh: Tensor

    def __init__(self, strides: Sequence[int]) -> None:
        super().__init__()
        self.strides = tuple(strides)
        self.register_buffer("anchors_wh", self._anchors_from(4 * strides[0]))

    def fit(self, sizes_wh: np.ndarray) -> None:
        """Makes the smallest anchor suit the set's small objects, down to its stride."""
        sides = np.sqrt(sizes_wh.prod(axis=1))
        smallest = np.quantile(sides, 0.05).clip(self.strides[0], 4 * self.strides[0])
        self.anchors_wh.copy_(self._anchors_from(float(smallest)))

    def _anchors_from(self, smallest: float) -> Tensor:
        """An anchor under two strides seldom overlaps an object by half, so only the finest level has any."""
        strides_wide = max(2, smallest / self.strides[0])
        thirds = torch.arange(3) / 3
        sides = strides_wide * torch.tensor(self.strides)[:, None] * 2**thirds  # (levels, sizes)
        sides[0] = smallest * (sides[1, 0] / smallest) ** thirds
        shapes_wh = torch.tensor([[2**0.5, 2**-0.5], [1, 1], [2**-0.5, 2**0.5]])
        anchors_wh = shapes_wh[:, None] * sides[:, None, :, None]  # (levels, shapes, sizes, 2)
        return anchors_wh.flatten(1, 2)

    def priors(self, maps: Maps) -> Priors:
        return grid_priors(maps, self.strides, self.strides, self.anchors_wh)

    def rows(self, maps: Maps) -> tuple[Tensor, Tensor]:
        """The deltas (N, A, 4) and the class logits."""
        levels = len(self.strides)
        return as_rows(maps[:levels], self.per_cell), as_rows(maps[levels:], self.per_cell)

    def read(self, maps: Maps, priors: Priors) -> Predictions:
        deltas, class_logits = self.rows(maps)
        centres = deltas[..., :2] * priors.sizes_wh + priors.centres_xy
        return Predictions(corners(centres, _exponential_halves(deltas[..., 2:], priors)), class_logits)

    @staticmethod
    def encode(boxes_xyxy: Tensor, centres_xy: Tensor, sizes_wh: Tensor) -> Tensor:
        """The deltas (n, 4) that turn anchors of these centres and sizes into the boxes."""
        low, high = boxes_xyxy.chunk(2, dim=1)
        offsets = ((low + high) / 2 - centres_xy) / sizes_wh
        log_sizes = ((high - low) / sizes_wh).log()
        return torch.cat([offsets, log_sizes], dim=1)


def _exponential_halves(log_sizes: Tensor, priors: Priors) -> Tensor:
    return log_sizes.clamp(max=MAX_LOG_SIZE).exp() * (priors.sizes_wh / 2)
