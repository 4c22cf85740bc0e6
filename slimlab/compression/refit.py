"""Recovery without training: a layer reads a removed channel's best linear guess from the kept ones."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack

import torch
from torch import Tensor, nn

from slimlab.compression.groups import Removals, lost_inputs
from slimlab.models.detector import Detector

RIDGE = 0.01  # of the kept channels' mean variance
MAX_PIXELS = 8192  # of one batch and layer, to regress on


@torch.no_grad()
def refit(model: Detector, removals: Removals, batches: Sequence[Tensor]) -> None:
    """Moves each layer's weights for the channels that will go onto the channels that stay, in place.

    `batches` are images (N, 3, H, W) to regress on. Call it before the channels are cut. Batch norms then
    need new statistics, which training gives.
    """
    removed_inputs = lost_inputs(removals)
    layers = []
    for layer, removed in removed_inputs.items():
        input_count = layer.get_parameter("weight").shape[1]
        if 0 < len(removed) < input_count:
            layers.append(layer)

    for layer, pixels in _sample_inputs(model, layers, batches):
        pixel_count, input_count = pixels.shape
        if pixel_count >= input_count:  # after a global pooling, there are too few to regress on
            _refit_layer(layer, pixels, removed_inputs[layer])


def _sample_inputs(
    model: Detector, layers: Sequence[nn.Module], batches: Sequence[Tensor]
) -> Iterator[tuple[nn.Module, Tensor]]:
    """Runs all batches, and then gives each layer with a sample (pixels, channels) of its input."""
    samples: dict[nn.Module, list[Tensor]] = defaultdict(list)

    def take_sample(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        pixels = inputs[0].permute(0, 2, 3, 1).flatten(0, 2)
        stride = len(pixels) // MAX_PIXELS
        if stride % 2 == 0:  # an even stride could stay in one column of the map
            stride += 1
        samples[layer].append(pixels[::stride].clone())

    with ExitStack() as hooks:
        for layer in layers:
            hooks.enter_context(layer.register_forward_pre_hook(take_sample))
        for images in batches:
            model(images)
    for layer, parts in samples.items():
        yield layer, torch.cat(parts)


def _refit_layer(layer: nn.Module, pixels: Tensor, removed: list[int]) -> None:
    """Regresses the `removed` channels of `pixels` (pixels, channels) on the others, with a ridge."""
    kept = sorted(set(range(pixels.shape[1])) - set(removed))
    covariance = pixels.T.cov().double()
    among_kept = covariance[kept][:, kept]
    among_kept.diagonal().add_(RIDGE * among_kept.diagonal().mean() + 1e-12)
    coefficients = torch.linalg.solve(among_kept, covariance[kept][:, removed]).float()  # (kept, removed)

    kernel = layer.get_parameter("weight")  # (outputs, inputs, height, width)
    kernel[:, kept] += torch.einsum("ogyx,kg->okyx", kernel[:, removed], coefficients)
    if isinstance(layer.bias, Tensor):
        means = pixels.mean(dim=0)
        intercepts = means[removed] - means[kept] @ coefficients
        layer.bias += kernel[:, removed].sum((2, 3)) @ intercepts
