"""Distillation of dense scores and localisation from a teacher with the same predictions."""

from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from slimlab.models.coders.base import Coder, Maps
from slimlab.models.detector import Detector
from slimlab.models.losses.common import loss_normaliser, paired_iou
from slimlab.models.losses.objectness import BOX_WEIGHT, OBJECTNESS_WEIGHT, quality_focal_loss


class Teacher:
    """A frozen model that a student learns from. `weight` scales the distillation loss."""

    def __init__(self, model: Detector, weight: float) -> None:
        self.model = model.eval().requires_grad_(False)
        self.weight = weight

    def loss(self, student_coder: Coder, student_maps: Maps, teacher_maps: Maps) -> Tensor:
        """Scores count where the two disagree, and boxes and classes where the teacher sees an object.

        A plain distance between the maps is all background, and makes the student worse.
        """
        student = student_coder.read(student_maps, student_coder.priors(student_maps))
        teacher = self.model.coder.read(teacher_maps, self.model.coder.priors(teacher_maps))
        object_losses = BOX_WEIGHT * (1 - paired_iou(student.boxes_xyxy, teacher.boxes_xyxy))  # (N, A)

        # A model without objectness tells by its class scores where the objects are.
        student_logits = student.class_logits
        teacher_scores = teacher.class_logits.sigmoid()
        if student.objectness_logits is not None and teacher.objectness_logits is not None:
            class_losses = binary_cross_entropy_with_logits(student_logits, teacher_scores, reduction="none")
            object_losses = object_losses + class_losses.sum(dim=2)
            student_logits = student.objectness_logits
            teacher_scores = teacher.objectness_logits.sigmoid()

        object_weights = teacher_scores.amax(dim=2).square()  # (N, A)
        score_loss = quality_focal_loss(student_logits, teacher_scores).sum()
        total = OBJECTNESS_WEIGHT * score_loss + (object_weights * object_losses).sum()
        return self.weight * total / loss_normaliser(object_weights, len(student_logits))
