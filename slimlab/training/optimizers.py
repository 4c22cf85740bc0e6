"""The optimisers that a training can use."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from slimlab.models.detector import Detector
from slimlab.training.muon import Muon
from slimlab.training.options import LoopOptions

PRETRAINED_RATE_SHARE = 0.1  # so that a backbone keeps what it was pretrained on


def build_optimizers(
    model: Detector, options: LoopOptions, dtype: torch.dtype
) -> list[torch.optim.Optimizer]:
    """Optimisers that together cover each parameter once. A group's `full_lr` is its rate at the peak."""
    rate_shares = _rate_shares(model)
    muon_kernels = _hidden_kernels(model) if options.optimizer == "muon" else []
    taken = set(muon_kernels)
    others = [parameter for parameter in model.parameters() if parameter not in taken]
    other_groups = _parameter_groups(others, rate_shares, options)
    if options.optimizer == "sgd":
        return [torch.optim.SGD(other_groups, momentum=0.9, nesterov=True)]
    adamw = torch.optim.AdamW(other_groups, betas=(0.9, 0.99), fused=True)
    if not muon_kernels:
        return [adamw]
    return [adamw, Muon(_parameter_groups(muon_kernels, rate_shares, options), dtype)]


def _hidden_kernels(model: Detector) -> list[Tensor]:
    """The kernels of the ordinary convolutions, apart from those that give the predictions."""
    predictions = model.prediction_convs()
    kernels = []
    for layer in model.modules():
        if not isinstance(layer, nn.Conv2d) or layer.groups > 1 or layer in predictions:
            continue
        # A kernel that is computed from another, as a rounded one is, is no parameter.
        if layer.weight.is_leaf:
            kernels.append(layer.weight)
    return kernels


def _parameter_groups(
    parameters: Sequence[Tensor], rate_shares: dict[Tensor, float], options: LoopOptions
) -> list[dict[str, Any]]:
    """One group for each pair of a learning rate and a weight decay. Scales and shifts do not decay."""
    by_setting = defaultdict(list)
    for parameter in parameters:
        rate = rate_shares[parameter] * options.learning_rate
        decay = options.weight_decay if parameter.ndim > 1 else 0.0
        by_setting[rate, decay].append(parameter)
    return [
        {"params": members, "lr": rate, "full_lr": rate, "weight_decay": decay}
        for (rate, decay), members in by_setting.items()
    ]


def _rate_shares(model: Detector) -> dict[Tensor, float]:
    """Each parameter's share of the learning rate. A module's `rate_share` holds for all its weights."""
    shares: dict[Tensor, float] = dict.fromkeys(model.parameters(), 1.0)
    if model.card.spec.pretrained:
        shares |= dict.fromkeys(model.backbone.parameters(), PRETRAINED_RATE_SHARE)
    for module in model.modules():
        share = getattr(module, "rate_share", None)
        if share is not None:
            shares |= dict.fromkeys(module.parameters(), share)
    return shares
