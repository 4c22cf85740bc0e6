"""Trying a model on one batch, so that a user's own fails before the run and not in it."""

import torch

from slimlab.core.errors import InputError
from slimlab.models.detector import Detector, evaluating
from slimlab.models.losses.common import Targets
from slimlab.models.spec import CUSTOM


def try_model(model: Detector) -> None:
    """Raises unless it follows the protocol of docs/import.md. Our own do."""
    if model.card.spec.name != CUSTOM:
        return
    factory, classes = model.card.spec.factory, len(model.card.classes)
    images, ids = model.example_input().repeat(2, 1, 1, 1), torch.zeros(1, dtype=torch.long)
    try:
        with evaluating(model):
            maps = model.backbone(images)
            if not isinstance(maps, list | tuple) or not all(map(torch.is_tensor, maps)):
                raise InputError(f"{factory}: `forward` must return a list of tensors")
            boxes, scores = model.decode(maps)
            if boxes.shape[::2] != (2, 4) or scores.shape != (*boxes.shape[:2], classes):
                shapes = f"{tuple(boxes.shape)} and {tuple(scores.shape)}"
                raise InputError(
                    f"{factory}: `decode` must give (N, A, 4) and (N, A, {classes}), not {shapes}"
                )
            loss = model.loss(maps, Targets(ids, ids, torch.tensor([[8.0, 8, 40, 48]])))
            if loss.ndim or not loss.requires_grad:
                raise InputError(f"{factory}: `loss` must give one number that has a gradient")
    except InputError:
        raise
    except Exception as error:  # the user's code can raise anything
        raise InputError(
            f"{factory}: at {model.card.image_size} px, {type(error).__name__}: {error}"
        ) from None
