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
    """A layer that runs several times is listed each time, with its parameters at the first."""
    layers, seen = [], set()

    def record(name: str, module: nn.Module, inputs: tuple[Any, ...], output: Any) -> None:
        layers.append(
            Layer(
                name=name,
                kind=type(module).__name__,
                input_shape=list(getattr(inputs[0], "shape", ())),
                output_shape=list(getattr(output, "shape", ())),
                params=sum(part.numel() for part in module.parameters(recurse=False)) * (module not in seen),
                macs=_macs(module, inputs[0], output),
            )
        )
        seen.add(module)

    with ExitStack() as hooks, evaluating(model), torch.no_grad():
        for name, module in model.named_modules():
            if isinstance(module, _LISTED) or list(module.parameters(recurse=False)):
                hooks.enter_context(module.register_forward_hook(partial(record, name)))
        model.detect(model.example_input())
    return Cost(layers=layers)


def _macs(module: nn.Module, x: Tensor, output: Tensor) -> int:
    if isinstance(module, nn.Conv2d | nn.Linear):
        return module.weight[0].numel() * output.numel()
    return module.weight[0].numel() * x.numel() if isinstance(module, nn.ConvTranspose2d) else 0
