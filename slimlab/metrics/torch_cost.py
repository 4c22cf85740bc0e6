"""Parameters, MACs and shapes of a torch model."""

from contextlib import ExitStack
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from slimlab.metrics.cost import Cost, Layer
from slimlab.models.detector import Detector, evaluating

_LISTED = (nn.MaxPool2d, nn.Upsample)  # beside all that have weights


def torch_cost(model: Detector) -> Cost:
    """The cost of one image. A layer that runs several times is listed each time, its parameters once."""
    layers = []
    seen = set()

    def record(name: str, module: nn.Module, inputs: tuple[Any, ...], output: Any) -> None:
        layer = Layer(
            name=name,
            kind=type(module).__name__,
            input_shape=list(getattr(inputs[0], "shape", ())),
            output_shape=list(getattr(output, "shape", ())),
            params=0 if module in seen else _own_params(module),
            macs=_macs(module, inputs[0], output),
        )
        layers.append(layer)
        seen.add(module)

    with ExitStack() as hooks, evaluating(model), torch.no_grad():
        for name, module in model.named_modules():
            has_weights = bool(list(module.parameters(recurse=False)))
            if has_weights or isinstance(module, _LISTED):
                hooks.enter_context(module.register_forward_hook(partial(record, name)))
        model.detect(model.example_input())
    return Cost(layers=layers)


def _own_params(module: nn.Module) -> int:
    return sum(parameter.numel() for parameter in module.parameters(recurse=False))


def _macs(module: nn.Module, x: Tensor, output: Tensor) -> int:
    if isinstance(module, nn.Conv2d | nn.Linear):
        return module.weight[0].numel() * output.numel()
    if isinstance(module, nn.ConvTranspose2d):
        return module.weight[0].numel() * x.numel()
    return 0
