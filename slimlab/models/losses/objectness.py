"""The loss of anchor-based YOLOs: an IoU loss for boxes, and objectness that learns each box's IoU.

In shapes, N counts the images of a batch, A the predictions for one image, and n the labels of the batch.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, one_hot

from slimlab.models.coders.anchors import AnchorCoder
from slimlab.models.coders.base import Maps
from slimlab.models.losses.common import (
    Matches,
    Targets,
    iou_loss,
    loss_normaliser,
    paired_iou,
    resolve_conflicts,
)

BOX_WEIGHT = 3.0
OBJECTNESS_WEIGHT = 2.0
MATCHES_PER_BOX = 8


class ObjectnessLoss(nn.Module):
    """`box_loss` is 'ciou' or 'giou'."""

    def __init__(self, box_loss: str) -> None:
        super().__init__()
        self.box_loss = box_loss

    def forward(self, coder: AnchorCoder, maps: Maps, targets: Targets) -> Tensor:
        """The loss of a batch, as a scalar."""
        boxes_xyxy, class_logits, objectness_logits = coder.read(maps, coder.priors(maps))
        assert objectness_logits is not None
        label_ids, prediction_ids, ious = _assign(coder, maps, boxes_xyxy.detach(), targets)
        image_ids = targets.image_ids[label_ids]

        objectness_targets = torch.zeros_like(objectness_logits)
        objectness_targets[image_ids, prediction_ids] = ious[:, None]
        objectness_loss = quality_focal_loss(objectness_logits, objectness_targets).sum()

        matched_logits = class_logits[image_ids, prediction_ids]
        class_targets = one_hot(targets.class_ids[label_ids], class_logits.shape[2]).float()
        class_loss = binary_cross_entropy_with_logits(matched_logits, class_targets, reduction="sum")

        matched_xyxy = boxes_xyxy[image_ids, prediction_ids]
        box_loss = iou_loss(self.box_loss, matched_xyxy, targets.boxes_xyxy[label_ids]).sum()

        total = BOX_WEIGHT * box_loss + OBJECTNESS_WEIGHT * objectness_loss + class_loss
        return total / loss_normaliser(torch.ones_like(ious), len(boxes_xyxy))


def quality_focal_loss(logits: Tensor, target_scores: Tensor) -> Tensor:
    """Cross-entropy in which predictions that are nearly right count for little (Li et al. 2020).

    Both arguments and the result have one shape.
    """
    cross_entropy = binary_cross_entropy_with_logits(logits, target_scores, reduction="none")
    return cross_entropy * (logits.sigmoid() - target_scores).square()


def _assign(coder: AnchorCoder, maps: Maps, boxes_xyxy: Tensor, targets: Targets) -> Matches:
    """Gives each label the nearby predictions, of `boxes_xyxy` (N, A, 4), that overlap it best now."""
    labels_xyxy = targets.boxes_xyxy
    centres_xy = (labels_xyxy[:, :2] + labels_xyxy[:, 2:]) / 2
    nearby_ids = _nearby_predictions(coder, maps, centres_xy)  # (n, nearby)
    nearby_xyxy = boxes_xyxy[targets.image_ids[:, None], nearby_ids]  # (n, nearby, 4)

    count = min(MATCHES_PER_BOX, nearby_ids.shape[1])
    best_ious, best_columns = paired_iou(nearby_xyxy, labels_xyxy[:, None]).topk(count)
    candidates = Matches(
        label_ids=torch.arange(len(labels_xyxy), device=labels_xyxy.device).repeat_interleave(count),
        prediction_ids=nearby_ids.gather(1, best_columns).flatten(),
        ious=best_ious.flatten(),
    )
    return resolve_conflicts(candidates, targets, boxes_xyxy)


def _nearby_predictions(coder: AnchorCoder, maps: Maps, centres_xy: Tensor) -> Tensor:
    """Indices (n, levels * 4 * anchors) of the predictions in the four cells around each centre (n, 2)."""
    offsets_xy = torch.tensor([[0, 0], [1, 0], [0, 1], [1, 1]], device=centres_xy.device)
    anchor_ids = torch.arange(coder.per_cell, device=centres_xy.device)
    ids_by_level = []
    level_start = 0
    for raw, stride in zip(maps, coder.strides, strict=True):
        height, width = raw.shape[2:]
        last_top_left = offsets_xy.new_tensor([width - 2, height - 2])
        top_left = (centres_xy / stride - 0.5).long().minimum(last_top_left)
        columns, rows = (top_left[:, None] + offsets_xy).clamp(min=0).unbind(2)
        cell_ids = rows * width + columns  # (n, 4)
        prediction_ids = level_start + cell_ids[..., None] * coder.per_cell + anchor_ids
        ids_by_level.append(prediction_ids.flatten(1))
        level_start += height * width * coder.per_cell
    return torch.cat(ids_by_level, dim=1)
