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
    factory = model.card.spec.factory
    try:
        with evaluating(model):
            fault = _protocol_fault(model)
    except InputError:
        raise
    except Exception as error:  # the user's code can raise anything
        fault = f"at {model.card.image_size} px, {type(error).__name__}: {error}"
    if fault:
        raise InputError(f"{factory}: {fault}")


def _protocol_fault(model: Detector) -> str | None:
    images = model.example_input().repeat(2, 1, 1, 1)
    maps = model.backbone(images)
    if not isinstance(maps, list | tuple) or not all(map(torch.is_tensor, maps)):
        return "`forward` must return a list of tensors"

    class_count = len(model.card.classes)
    boxes, scores = model.decode(maps)
    boxes_fit = boxes.ndim == 3 and boxes.shape[0] == len(images) and boxes.shape[2] == 4
    if not boxes_fit or scores.shape != (*boxes.shape[:2], class_count):
        shapes = f"{tuple(boxes.shape)} and {tuple(scores.shape)}"
        return f"`decode` must give (N, A, 4) and (N, A, {class_count}), not {shapes}"

    first = torch.zeros(1, dtype=torch.long)
    one_box = Targets(image_ids=first, class_ids=first, boxes_xyxy=torch.tensor([[8.0, 8, 40, 48]]))
    loss = model.loss(maps, one_box)
    if loss.ndim != 0 or not loss.requires_grad:
        return "`loss` must give one number that has a gradient"
    return None
