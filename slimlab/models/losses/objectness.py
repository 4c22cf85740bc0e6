"""The loss of anchor-based YOLOs: an IoU loss for boxes, and objectness that learns each box's IoU."""

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, one_hot

from slimlab.models.coders.anchors import AnchorCoder
from slimlab.models.coders.base import Maps
from slimlab.models.losses.common import Matches, Targets, divisor, overlap_loss, paired_iou, settled

BOX_WEIGHT = 3.0
OBJECTNESS_WEIGHT = 2.0
MATCHES_PER_BOX = 8


class ObjectnessLoss(nn.Module):
    def __init__(self, box_loss: str) -> None:
        super().__init__()
        self.box_loss = box_loss

    def forward(self, coder: AnchorCoder, maps: Maps, targets: Targets) -> Tensor:
        boxes, class_logits, objectness = coder.read(maps, coder.priors(maps))
        assert objectness is not None
        owners, slots, ious = _assign(coder, maps, boxes.detach(), targets)
        matched = targets.image_ids[owners], slots

        quality = torch.zeros_like(objectness).index_put_(matched, ious[:, None])
        presence = OBJECTNESS_WEIGHT * quality_focal_loss(objectness, quality).sum()
        wanted = one_hot(targets.class_ids[owners], class_logits.shape[2]).float()
        classes = binary_cross_entropy_with_logits(class_logits[matched], wanted, reduction="sum")
        overlap = overlap_loss(self.box_loss, boxes[matched], targets.boxes_xyxy[owners]).sum()
        return (BOX_WEIGHT * overlap + presence + classes) / divisor(torch.ones_like(ious), len(boxes))


def quality_focal_loss(logits: Tensor, wanted: Tensor) -> Tensor:
    """Predictions that are nearly right count for little (Li et al. 2020)."""
    errors = binary_cross_entropy_with_logits(logits, wanted, reduction="none")
    return errors * (logits.sigmoid() - wanted).square()


def _assign(coder: AnchorCoder, maps: Maps, boxes_xyxy: Tensor, targets: Targets) -> Matches:
    """Each label takes the candidates that overlap it best now."""
    labels = targets.boxes_xyxy
    candidates = _nearby(coder, maps, (labels[:, :2] + labels[:, 2:]) / 2)
    count = min(MATCHES_PER_BOX, candidates.shape[1])
    ious, best = paired_iou(boxes_xyxy[targets.image_ids[:, None], candidates], labels[:, None]).topk(count)
    owners = torch.arange(len(labels), device=labels.device).repeat_interleave(count)
    wishes = Matches(owners, candidates.gather(1, best).flatten(), ious.flatten())
    return settled(wishes, targets, boxes_xyxy.shape[:2])


def _nearby(coder: AnchorCoder, maps: Maps, centres_xy: Tensor) -> Tensor:
    """Indices (n, levels * 4 * anchors) of the predictions in the four cells around each centre."""
    corners = torch.tensor([[0, 0], [1, 0], [0, 1], [1, 1]], device=centres_xy.device)
    anchors = torch.arange(coder.per_cell, device=centres_xy.device)
    found, start = [], 0
    for raw, stride in zip(maps, coder.strides, strict=True):
        height, width = raw.shape[2:]
        top_left = (centres_xy / stride - 0.5).long().minimum(corners.new_tensor([width - 2, height - 2]))
        columns, rows = (top_left[:, None] + corners).clamp(min=0).unbind(2)
        found.append((start + (rows * width + columns)[..., None] * coder.per_cell + anchors).flatten(1))
        start += height * width * coder.per_cell
    return torch.cat(found, dim=1)
