"""The optimisers that a training can use."""

import torch
from torch import nn

from slimlab.models.detector import Detector
from slimlab.training.muon import Muon
from slimlab.training.options import LoopOptions


def build_optimizers(model: Detector, options: LoopOptions) -> list[torch.optim.Optimizer]:
    """Together they cover each parameter once. Only convolution kernels decay."""
    rate, decay = options.learning_rate, options.weight_decay
    hidden = [
        layer.weight
        for layer in model.modules()
        if isinstance(layer, nn.Conv2d) and layer.groups == 1 and layer not in model.heads
    ]
    by_muon = hidden if options.optimizer == "muon" else []
    taken = set(by_muon)
    rest = [parameter for parameter in model.parameters() if parameter not in taken]
    groups = [
        {"params": [parameter for parameter in rest if parameter.ndim > 1], "weight_decay": decay},
        {"params": [parameter for parameter in rest if parameter.ndim == 1], "weight_decay": 0.0},
    ]
    if options.optimizer == "sgd":
        return [torch.optim.SGD(groups, rate, momentum=0.9, nesterov=True)]
    adamw = torch.optim.AdamW(groups, rate, betas=(0.9, 0.99), fused=True)
    return [adamw, Muon(by_muon, rate, decay)] if by_muon else [adamw]
