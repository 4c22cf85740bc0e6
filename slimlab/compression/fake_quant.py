"""A fused model that rounds as its INT8 file will, so that training can adapt to it."""

import copy
from contextlib import ExitStack

import torch
from torch import Tensor, nn
from torch.nn.utils import parametrize

from slimlab.models.detector import Detector, evaluating

RANGE_MEMORY = 0.99  # a range widens at once, as calibration's minimum and maximum do, and narrows slowly


def _round_straight_through(values: Tensor, step: Tensor) -> Tensor:
    """Rounds to multiples of `step`, and passes the gradient on as if it had not."""
    rounded = (values / step).round() * step
    return values + (rounded - values).detach()


class _RoundedKernel(nn.Module):
    """Rounds each filter to a grid of its own, on which its largest weight is `max_level` steps."""

    def __init__(self, max_level: int) -> None:
        super().__init__()
        self.max_level = max_level

    def forward(self, kernel: Tensor) -> Tensor:
        largest = kernel.detach().abs().amax((1, 2, 3), keepdim=True)
        return _round_straight_through(kernel, largest.clamp(min=1e-12) / self.max_level)


class _RoundedValues(nn.Module):
    """Rounds activations to 8 bits, over the range of the values seen lately."""

    bounds: Tensor

    def __init__(self, symmetric: bool) -> None:
        super().__init__()
        self.symmetric = symmetric
        self.register_buffer("bounds", torch.zeros(2))

    def forward(self, x: Tensor) -> Tensor:
        low = (RANGE_MEMORY * self.bounds[0]).minimum(x.detach().min())
        high = (RANGE_MEMORY * self.bounds[1]).maximum(x.detach().max())
        if self.training:
            self.bounds.copy_(torch.stack([low, high]))
        if self.symmetric:
            step = high.maximum(-low).clamp(min=1e-12) / 127
        else:
            step = (high - low).clamp(min=1e-12) / 255
        return _round_straight_through(x, step)


class _RoundedConv(nn.Module):
    def __init__(self, conv: nn.Module, rounds_input: bool, rounds_output: bool, symmetric: bool) -> None:
        super().__init__()
        self.before = _RoundedValues(symmetric) if rounds_input else nn.Identity()
        self.conv = conv
        self.after = _RoundedValues(symmetric) if rounds_output else nn.Identity()

    def forward(self, x: Tensor) -> Tensor:
        return self.after(self.conv(self.before(x)))


def start_rounding(
    model: Detector, reduce_range: bool, symmetric_activations: bool = False, float_predictions: bool = True
) -> None:
    """Makes the convolutions of a fused model round, in place. The pixels need no rounding.

    The other arguments are a target's `Int8Scheme`.

    An INT8 convolution rounds its sums before any activation but a clamp, and then the activation rounds
    again. The first rounding is the coarser, as its range holds all the negative sums too.
    """
    convs = [(name, layer) for name, layer in model.named_modules() if isinstance(layer, nn.Conv2d)]
    heads = model.prediction_convs() if float_predictions else set()
    exact_outputs = heads | _clamped_convs(model)
    max_level = 64 if reduce_range else 127
    for index, (name, conv) in enumerate(convs):
        if conv not in heads:
            parametrize.register_parametrization(conv, "weight", _RoundedKernel(max_level))
        rounded = _RoundedConv(
            conv,
            rounds_input=index > 0,
            rounds_output=conv not in exact_outputs,
            symmetric=symmetric_activations,
        )
        model.set_submodule(name, rounded)


@torch.no_grad()
def _clamped_convs(model: Detector) -> set[nn.Module]:
    """The convolutions whose output goes straight into a ReLU or a ReLU6."""
    made_by: dict[Tensor, nn.Module] = {}
    clamped = set()

    def watch(layer: nn.Module, inputs: tuple[Tensor, ...], output: Tensor) -> None:
        if isinstance(layer, nn.Conv2d):
            made_by[output] = layer
        elif isinstance(layer, nn.ReLU | nn.Hardtanh) and inputs[0] in made_by:
            clamped.add(made_by[inputs[0]])

    with ExitStack() as hooks, evaluating(model):
        for layer in model.modules():
            hooks.enter_context(layer.register_forward_hook(watch))
        model(model.trial_input())
    return clamped


@torch.no_grad()
def without_rounding(model: Detector, original: Detector) -> Detector:
    """A copy of `original` with the weights of `model`, whose kernels lie on the grid of quantization."""
    plain = copy.deepcopy(original)
    for name, layer in plain.named_modules():
        trained = model.get_submodule(name)
        if isinstance(trained, _RoundedConv):
            trained = trained.conv
        own_tensors = [*layer.named_parameters(recurse=False), *layer.named_buffers(recurse=False)]
        for key, tensor in own_tensors:
            tensor.copy_(getattr(trained, key))
    return plain
