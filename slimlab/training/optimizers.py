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
    """Together they cover each parameter once. Scales and shifts do not decay."""
    shares, predictions = _rate_shares(model), model.prediction_convs()

    def groups(parameters: Sequence[Tensor]) -> list[dict[str, Any]]:
        by_setting = defaultdict(list)
        for parameter in parameters:
            decay = options.weight_decay * (parameter.ndim > 1)
            by_setting[shares[parameter] * options.learning_rate, decay].append(parameter)
        return [
            {"params": members, "lr": rate, "full_lr": rate, "weight_decay": decay}
            for (rate, decay), members in by_setting.items()
        ]

    hidden = [
        layer.weight
        for layer in model.modules()
        if isinstance(layer, nn.Conv2d) and layer.groups == 1 and layer not in predictions
    ]
    # A kernel that is computed from another, as a rounded one is, is no parameter.
    by_muon = [kernel for kernel in hidden if options.optimizer == "muon" and kernel.is_leaf]
    taken = set(by_muon)
    rest = groups([parameter for parameter in model.parameters() if parameter not in taken])
    if options.optimizer == "sgd":
        return [torch.optim.SGD(rest, momentum=0.9, nesterov=True)]
    adamw = torch.optim.AdamW(rest, betas=(0.9, 0.99), fused=True)
    return [adamw, Muon(groups(by_muon), dtype)] if by_muon else [adamw]


def _rate_shares(model: Detector) -> dict[Tensor, float]:
    """A module's `rate_share` holds for all its weights."""
    shares: dict[Tensor, float] = dict.fromkeys(model.parameters(), 1.0)
    if model.card.spec.pretrained:
        shares |= dict.fromkeys(model.backbone.parameters(), PRETRAINED_RATE_SHARE)
    for module in model.modules():
        if (share := getattr(module, "rate_share", None)) is not None:
            shares |= dict.fromkeys(module.parameters(), share)
    return shares
