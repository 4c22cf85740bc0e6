"""RetinaNet's loss: anchors are matched by their own overlap, and scored by focal loss or GHM."""

import torch
from torch import Tensor, nn
from torch.nn.functional import smooth_l1_loss

from slimlab.models.coders.anchors import DeltaCoder
from slimlab.models.coders.base import Maps, corners
from slimlab.models.losses.common import Targets, divisor, paired_iou
from slimlab.models.losses.ghm import GhmBoxLoss, GhmClassLoss

POSITIVE_IOU, NEGATIVE_IOU = 0.5, 0.4
BACKGROUND, IGNORED = -1, -2
SMOOTH_L1_BETA = 0.11
GHM_BOX_WEIGHT = 4.0  # GHM-R is a mean over the four values that smooth L1 sums


class RetinaLoss(nn.Module):
    def __init__(self, ghm_bins: int | None, ghm_boxes: bool) -> None:
        super().__init__()
        self.ghm_classes = GhmClassLoss(ghm_bins) if ghm_bins else None
        self.ghm_boxes = GhmBoxLoss() if ghm_boxes else None

    def forward(self, coder: DeltaCoder, maps: Maps, targets: Targets) -> Tensor:
        from torchvision.ops import sigmoid_focal_loss

        priors, (deltas, logits) = coder.priors(maps), coder.rows(maps)
        owners = assign(corners(priors.centres_xy, priors.sizes_wh / 2), targets, len(logits))
        image_ids, slots = (owners >= 0).nonzero(as_tuple=True)
        own, counted = owners[image_ids, slots], owners != IGNORED
        wanted = torch.zeros_like(logits)
        wanted[image_ids, slots, targets.class_ids[own]] = 1
        goals = coder.encode(targets.boxes_xyxy[own], priors.centres_xy[slots], priors.sizes_wh[slots])
        deltas, positives = deltas[image_ids, slots], divisor(owners >= 0, len(logits))

        if self.ghm_classes:
            classes = self.ghm_classes(logits[counted], wanted[counted])
        else:
            classes = sigmoid_focal_loss(logits[counted], wanted[counted], reduction="sum") / positives
        if self.ghm_boxes:
            return classes + GHM_BOX_WEIGHT * self.ghm_boxes(deltas - goals)
        return classes + smooth_l1_loss(deltas, goals, beta=SMOOTH_L1_BETA, reduction="sum") / positives


def assign(anchors_xyxy: Tensor, targets: Targets, images: int) -> Tensor:
    """(N, A): each anchor's label, or BACKGROUND or IGNORED. Every label also takes its best anchor."""
    owners = targets.image_ids.new_full((images, len(anchors_xyxy)), BACKGROUND)
    for image in targets.image_ids.unique():
        (labels,) = (targets.image_ids == image).nonzero(as_tuple=True)
        ious = paired_iou(targets.boxes_xyxy[labels, None], anchors_xyxy)
        best, nearest = ious.max(dim=0)
        owners[image, best >= NEGATIVE_IOU] = IGNORED
        owners[image, best >= POSITIVE_IOU] = labels[nearest[best >= POSITIVE_IOU]]
        owners[image].scatter_reduce_(0, ious.argmax(dim=1), labels, "amax", include_self=False)
    return owners
