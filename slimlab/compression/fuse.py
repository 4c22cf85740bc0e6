"""Fusion, checked against the model that went in."""

import torch

from slimlab.metrics.agreement import check_agreement
from slimlab.models.detector import Detector, evaluating
from slimlab.models.fusion import fused


def fuse_checked(model: Detector) -> tuple[Detector, float]:
    """The fused copy, and how far its raw maps differ."""
    fused_model = fused(model)
    images = model.example_input()
    with evaluating(model), torch.no_grad():
        before = [raw.numpy() for raw in model(images)]
        after = [raw.numpy() for raw in fused_model(images)]
    return fused_model, check_agreement("fusion", before, after)
