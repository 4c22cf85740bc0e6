"""RetinaNet's loss (Lin et al. 2017): anchors are matched by their own IoU, and scored by focal loss or GHM.

In shapes, N counts the images of a batch, and A the anchors of one image.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import smooth_l1_loss

from slimlab.models.coders.anchors import DeltaCoder
from slimlab.models.coders.base import Maps, corners
from slimlab.models.losses.common import Targets, loss_normaliser, paired_iou
from slimlab.models.losses.ghm import GhmBoxLoss, GhmClassLoss

POSITIVE_IOU = 0.5
NEGATIVE_IOU = 0.4
BACKGROUND = -1
IGNORED = -2
SMOOTH_L1_BETA = 0.11
GHM_BOX_WEIGHT = 4.0  # GHM-R is a mean over the four values that smooth L1 sums


class RetinaLoss(nn.Module):
    """With `ghm_bins`, GHM-C replaces the focal loss. With `ghm_boxes`, GHM-R replaces smooth L1."""

    def __init__(self, ghm_bins: int | None, ghm_boxes: bool) -> None:
        super().__init__()
        self.ghm_classes = GhmClassLoss(ghm_bins) if ghm_bins else None
        self.ghm_boxes = GhmBoxLoss() if ghm_boxes else None

    def forward(self, coder: DeltaCoder, maps: Maps, targets: Targets) -> Tensor:
        """The loss of a batch, as a scalar."""
        priors = coder.priors(maps)
        deltas, class_logits = coder.rows(maps)  # (N, A, 4) and (N, A, classes)
        image_count = len(class_logits)
        anchors_xyxy = corners(priors.centres_xy, priors.sizes_wh / 2)
        assigned = assign(anchors_xyxy, targets, image_count)
        is_positive = assigned >= 0
        image_ids, anchor_ids = is_positive.nonzero(as_tuple=True)
        label_ids = assigned[image_ids, anchor_ids]
        positive_count = loss_normaliser(is_positive, image_count)

        class_targets = torch.zeros_like(class_logits)
        class_targets[image_ids, anchor_ids, targets.class_ids[label_ids]] = 1
        counted = assigned != IGNORED
        class_loss = self._class_loss(class_logits[counted], class_targets[counted], positive_count)

        labels_xyxy = targets.boxes_xyxy[label_ids]
        target_deltas = coder.encode(labels_xyxy, priors.centres_xy[anchor_ids], priors.sizes_wh[anchor_ids])
        box_loss = self._box_loss(deltas[image_ids, anchor_ids], target_deltas, positive_count)
        return class_loss + box_loss

    def _class_loss(self, logits: Tensor, target_scores: Tensor, positive_count: Tensor) -> Tensor:
        from torchvision.ops import sigmoid_focal_loss

        if self.ghm_classes:
            return self.ghm_classes(logits, target_scores)
        return sigmoid_focal_loss(logits, target_scores, reduction="sum") / positive_count

    def _box_loss(self, deltas: Tensor, target_deltas: Tensor, positive_count: Tensor) -> Tensor:
        if self.ghm_boxes:
            return GHM_BOX_WEIGHT * self.ghm_boxes(deltas - target_deltas)
        return smooth_l1_loss(deltas, target_deltas, beta=SMOOTH_L1_BETA, reduction="sum") / positive_count


def assign(anchors_xyxy: Tensor, targets: Targets, image_count: int) -> Tensor:
    """For anchors (A, 4), gives (N, A): the index of each anchor's label, or BACKGROUND or IGNORED."""
    assigned = targets.image_ids.new_full((image_count, len(anchors_xyxy)), BACKGROUND)
    for image_id in targets.image_ids.unique():
        (label_ids,) = (targets.image_ids == image_id).nonzero(as_tuple=True)
        ious = paired_iou(targets.boxes_xyxy[label_ids, None], anchors_xyxy)  # (labels, A)
        best_ious, best_labels = ious.max(dim=0)
        is_positive = best_ious >= POSITIVE_IOU
        assigned[image_id, best_ious >= NEGATIVE_IOU] = IGNORED
        assigned[image_id, is_positive] = label_ids[best_labels[is_positive]]
        # Every label also takes its best anchor, however little they overlap.
        best_anchors = ious.argmax(dim=1)
        assigned[image_id].scatter_reduce_(0, best_anchors, label_ids, "amax", include_self=False)
    return assigned
