"""Recovery without training: a layer reads a removed channel's best linear guess from the kept ones."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack

import torch
from torch import Tensor, nn

from slimlab.compression.groups import Removals, lost_inputs
from slimlab.models.detector import Detector

RIDGE = 0.01  # of the kept channels' mean variance
MAX_PIXELS = 8192  # of one batch and layer, to regress on


@torch.no_grad()
def refit(model: Detector, removals: Removals, batches: Sequence[Tensor]) -> None:
    """Call it before the channels are cut. Batch norms then need new statistics, which training gives."""
    doomed = lost_inputs(removals)
    seen: dict[nn.Module, list[Tensor]] = defaultdict(list)

    def watch(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        pixels = inputs[0].permute(0, 2, 3, 1).flatten(0, 2)
        seen[layer].append(pixels[:: len(pixels) // MAX_PIXELS | 1].clone())  # odd, so not one column

    with ExitStack() as hooks:
        for layer, gone in doomed.items():
            if 0 < len(gone) < layer.get_parameter("weight").shape[1]:
                hooks.enter_context(layer.register_forward_pre_hook(watch))
        for images in batches:
            model(images)

    for layer, parts in seen.items():
        pixels, gone, kernels = torch.cat(parts), doomed[layer], layer.get_parameter("weight")
        if len(pixels) < pixels.shape[1]:  # as after a global pooling: too few to regress on
            continue
        kept = sorted(set(range(pixels.shape[1])) - set(gone))
        covariance, mean = pixels.T.cov().double(), pixels.mean(dim=0)
        among_kept = covariance[kept][:, kept]
        among_kept.diagonal().add_(RIDGE * among_kept.diagonal().mean() + 1e-12)
        guess = torch.linalg.solve(among_kept, covariance[kept][:, gone]).float()
        kernels[:, kept] += torch.einsum("ogyx,kg->okyx", kernels[:, gone], guess)
        if isinstance(layer.bias, Tensor):
            layer.bias += kernels[:, gone].sum((2, 3)) @ (mean[gone] - mean[kept] @ guess)
