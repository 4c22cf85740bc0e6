"""Parameters, MACs and shapes of a torch model."""

from contextlib import ExitStack
from functools import partial

import torch
from torch import Tensor, nn

from slimlab.core.cost import Cost, Layer
from slimlab.models.detector import Detector, evaluating

_LISTED = (nn.Conv2d, nn.BatchNorm2d, nn.MaxPool2d, nn.Upsample)


def torch_cost(model: Detector, image_size: int | None = None) -> Cost:
    layers = []

    def record(name: str, module: nn.Module, inputs: tuple[Tensor, ...], output: Tensor) -> None:
        layers.append(
            Layer(
                name=name,
                kind=type(module).__name__,
                input_shape=list(inputs[0].shape),
                output_shape=list(output.shape),
                params=sum(parameter.numel() for parameter in module.parameters()),
                macs=module.weight.numel() * output[0, 0].numel() if isinstance(module, nn.Conv2d) else 0,
            )
        )

    with ExitStack() as hooks, evaluating(model), torch.no_grad():
        for name, module in model.named_modules():
            if isinstance(module, _LISTED):
                hooks.enter_context(module.register_forward_hook(partial(record, name)))
        model(model.example_input(image_size))
    return Cost(layers=layers)
