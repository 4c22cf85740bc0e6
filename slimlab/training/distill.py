"""Distillation of dense scores and localisation from a teacher with the same predictions."""

from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from slimlab.models.coders.base import Coder, Maps
from slimlab.models.detector import Detector
from slimlab.models.losses.common import divisor, paired_iou
from slimlab.models.losses.objectness import BOX_WEIGHT, OBJECTNESS_WEIGHT, quality_focal_loss


class Teacher:
    def __init__(self, model: Detector, weight: float) -> None:
        self.model, self.weight = model.eval().requires_grad_(False), weight

    def loss(self, coder: Coder, maps: Maps, taught: Maps) -> Tensor:
        """Scores count where the two disagree, and boxes and classes where the teacher sees an object.

        A plain distance between the maps is all background, and makes the student worse.
        """
        ours = coder.read(maps, coder.priors(maps))
        theirs = self.model.coder.read(taught, self.model.coder.priors(taught))
        errors = BOX_WEIGHT * (1 - paired_iou(ours.boxes_xyxy, theirs.boxes_xyxy))
        logits, wanted = ours.class_logits, theirs.class_logits.sigmoid()
        if ours.objectness_logits is not None and theirs.objectness_logits is not None:
            errors = errors + binary_cross_entropy_with_logits(logits, wanted, reduction="none").sum(dim=2)
            logits, wanted = ours.objectness_logits, theirs.objectness_logits.sigmoid()
        trust = wanted.amax(dim=2).square()
        total = OBJECTNESS_WEIGHT * quality_focal_loss(logits, wanted).sum() + (trust * errors).sum()
        return self.weight * total / divisor(trust, len(logits))
