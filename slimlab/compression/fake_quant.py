"""A fused model that rounds as its INT8 file will, so that training can adapt to it."""

import torch
from torch import Tensor, nn
from torch.nn.utils import parametrize

from slimlab.models.detector import Detector

RANGE_MEMORY = 0.99  # a range widens at once, as calibration's minimum and maximum do, and narrows slowly


class _RoundedKernel(nn.Module):
    def __init__(self, largest: int) -> None:
        super().__init__()
        self.largest = largest

    def forward(self, kernel: Tensor) -> Tensor:
        step = kernel.detach().abs().amax((1, 2, 3), keepdim=True).clamp(min=1e-12) / self.largest
        return kernel + ((kernel / step).round() * step - kernel).detach()


class _RoundedInput(nn.Module):
    bounds: Tensor

    def __init__(self, conv: nn.Module) -> None:
        super().__init__()
        self.conv = conv
        self.register_buffer("bounds", torch.zeros(2))

    def forward(self, x: Tensor) -> Tensor:
        low, high = self.bounds
        if self.training or high == low:
            low, high = (RANGE_MEMORY * low).minimum(x.min()), (RANGE_MEMORY * high).maximum(x.max())
            low, high = self.bounds.copy_(torch.stack([low, high]).detach())
        step = (high - low).clamp(min=1e-12) / 255
        return self.conv(x + ((x.clamp(low, high) / step).round() * step - x).detach())


def start_rounding(model: Detector, reduce_range: bool) -> None:
    """The pixels need none, and the prediction convs keep float kernels."""
    convs = [(name, layer) for name, layer in model.named_modules() if isinstance(layer, nn.Conv2d)]
    heads = model.prediction_convs()
    for index, (name, conv) in enumerate(convs):
        if conv not in heads:
            parametrize.register_parametrization(conv, "weight", _RoundedKernel(64 if reduce_range else 127))
        if index:
            model.set_submodule(name, _RoundedInput(conv))


def stop_rounding(model: Detector) -> None:
    """Back to plain layers, whose kernels now lie on the grid that quantization will use."""
    for name, layer in list(model.named_modules()):
        if isinstance(layer, _RoundedInput):
            model.set_submodule(name, layer.conv)
        elif parametrize.is_parametrized(layer):
            parametrize.remove_parametrizations(layer, "weight")
