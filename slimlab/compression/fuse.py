"""Fusion, checked against the model that went in."""

import torch

from slimlab.metrics.agreement import check_agreement
from slimlab.models.detector import Detector, evaluating
from slimlab.models.fusion import fused


def fuse_checked(model: Detector) -> tuple[Detector, float]:
    """The fused copy, and how far its raw maps differ."""
    result, images = fused(model), model.example_input()
    with evaluating(model), torch.no_grad():
        before, after = ([raw.numpy() for raw in version(images)] for version in (model, result))
    return result, check_agreement("fusion", before, after)
