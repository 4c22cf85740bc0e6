"""How much the loss needs each channel (Molchanov et al. 2019, Taylor importance on gates)."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from slimlab.compression.groups import ChannelGroup

MEMORY = 0.95


class TaylorImportance:
    """Watches a training. A channel's score is the mean square of the loss's slope in a gain on it.

    That slope is weight times gradient, summed over the kernels that read the channel. So it takes no
    extra pass, and holds for any activation.
    """

    def __init__(self, groups: Sequence[ChannelGroup]) -> None:
        self.groups = groups
        self.readers = list(dict.fromkeys(reader.layer for group in groups for reader in group.readers))
        self.state: dict[str, Tensor] = {}
        self._slopes: list[Tensor] = []

    def before_step(self) -> None:
        kernels = [layer.weight for layer in self.readers]
        self._slopes.append(torch.cat([(k.detach() * k.grad).sum((0, 2, 3)) for k in kernels]))  # type: ignore[operator]

    def after_step(self, share_done: float) -> None:
        pass

    def scores(self) -> dict[str, np.ndarray]:
        """By group. Later steps count for more, because the first ones still mend the last cut."""
        widths = [layer.weight.shape[1] for layer in self.readers]
        slopes = dict(zip(self.readers, torch.stack(self._slopes).cpu().split(widths, 1), strict=True))
        recency = MEMORY ** torch.arange(len(self._slopes)).flip(0)
        scores = {}
        for group in self.groups:
            total = torch.zeros(len(recency), group.size)
            for reader in group.readers:
                total.index_add_(1, reader.channels, slopes[reader.layer][:, reader.indices])
            scores[group.name] = (recency @ total.square() / recency.sum()).numpy()
        return scores
