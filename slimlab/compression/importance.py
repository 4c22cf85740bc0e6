"""How much the loss needs each channel (Molchanov et al. 2019, Taylor importance on gates)."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from slimlab.compression.groups import ChannelGroup

MEMORY = 0.95  # the weight of a step, against that of the next


class TaylorImportance:
    """Watches a training. A channel's score is the mean square of the loss's slope in a gain on it.

    That slope is weight times gradient, summed over the kernels that read the channel. So it takes no
    extra pass, and holds for any activation.
    """

    def __init__(self, groups: Sequence[ChannelGroup]) -> None:
        self.groups = groups
        reader_layers = [reader.layer for group in groups for reader in group.readers]
        self.readers = list(dict.fromkeys(reader_layers))  # each once
        self.state: dict[str, Tensor] = {}
        self._slopes: list[Tensor] = []  # for each step, those of all readers' input channels in a row

    def before_step(self) -> None:
        """Notes the slopes of this step."""
        slopes = []
        for layer in self.readers:
            assert layer.weight.grad is not None
            slopes.append((layer.weight.detach() * layer.weight.grad).sum((0, 2, 3)))
        self._slopes.append(torch.cat(slopes))

    def after_step(self, share_done: float) -> None:
        """Leaves the weights as they are."""

    def scores(self) -> dict[str, np.ndarray]:
        """Each group's scores (channels,). Later steps count for more: the first still mend the last cut."""
        step_count = len(self._slopes)
        input_counts = [layer.weight.shape[1] for layer in self.readers]
        split_slopes = torch.stack(self._slopes).cpu().split(input_counts, dim=1)
        slopes_by_layer = dict(zip(self.readers, split_slopes, strict=True))  # each (steps, inputs)
        step_weights = MEMORY ** torch.arange(step_count).flip(0)

        scores = {}
        for group in self.groups:
            group_slopes = torch.zeros(step_count, group.size)
            for reader in group.readers:
                group_slopes.index_add_(1, reader.channels, slopes_by_layer[reader.layer][:, reader.indices])
            mean_squares = step_weights @ group_slopes.square() / step_weights.sum()
            scores[group.name] = mean_squares.numpy()
        return scores
