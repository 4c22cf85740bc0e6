"""Distillation of dense scores and localisation from a teacher with the same predictions."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from slimlab.models.anchors import AnchorCoder
from slimlab.models.detector import Detector
from slimlab.models.loss import BOX_WEIGHT, OBJECTNESS_WEIGHT, paired_iou


class Teacher:
    def __init__(self, model: Detector, weight: float) -> None:
        self.model, self.weight = model.eval().requires_grad_(False), weight

    def loss(self, coder: AnchorCoder, maps: Sequence[Tensor], taught: Sequence[Tensor]) -> Tensor:
        """Scores count where the two disagree, and boxes and classes where the teacher sees an object.

        A plain distance between the maps is all background, and makes the student worse.
        """
        logits, wanted = coder.flatten(maps), coder.flatten(taught).sigmoid()
        errors = binary_cross_entropy_with_logits(logits[..., 4:], wanted[..., 4:], reduction="none")
        objects = wanted[..., 4]
        scores = (errors[..., 0] * (logits[..., 4].sigmoid() - objects).square()).sum()
        ours = coder.boxes_xyxy(logits[..., :4].sigmoid(), coder.priors(maps))
        theirs = coder.boxes_xyxy(wanted, self.model.coder.priors(taught))
        trust = objects.square()
        found = (trust * (BOX_WEIGHT * (1 - paired_iou(ours, theirs)) + errors[..., 1:].sum(dim=2))).sum()
        return self.weight * (OBJECTNESS_WEIGHT * scores + found) / torch.clamp(trust.sum(), min=len(logits))
