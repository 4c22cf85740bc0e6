"""The anchor-based detection loss: CIoU for boxes, and objectness that learns each box's IoU."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, one_hot
from torchvision.ops import complete_box_iou_loss

from slimlab.models.anchors import ANCHORS_PER_CELL, AnchorCoder

BOX_WEIGHT = 3.0
OBJECTNESS_WEIGHT = 2.0
MATCHES_PER_BOX = 8


class Targets(NamedTuple):
    """The labelled boxes of a batch."""

    image_ids: Tensor  # (n,)
    class_ids: Tensor  # (n,)
    boxes_xyxy: Tensor  # (n, 4)


def detection_loss(coder: AnchorCoder, maps: Sequence[Tensor], targets: Targets) -> Tensor:
    logits, priors = coder.flatten(maps), coder.priors(maps)
    boxes = coder.boxes_xyxy(logits[..., :4].sigmoid(), priors)
    owners, slots, ious = _assign(coder, maps, boxes.detach(), targets)
    matched = targets.image_ids[owners], slots

    quality = torch.zeros_like(logits[..., 4]).index_put_(matched, ious)
    # Quality focal loss (Li et al. 2020): predictions that are nearly right count for little.
    errors = binary_cross_entropy_with_logits(logits[..., 4], quality, reduction="none")
    objectness = OBJECTNESS_WEIGHT * (errors * (logits[..., 4].sigmoid() - quality).square()).sum()
    class_logits = logits[matched][:, 5:]
    wanted = one_hot(targets.class_ids[owners], class_logits.shape[1]).float()
    classes = binary_cross_entropy_with_logits(class_logits, wanted, reduction="sum")
    # CIoU divides width by height, so a box that has shrunk to a point is given a hair's width.
    widened = boxes[matched] + boxes.new_tensor([-1e-3, -1e-3, 1e-3, 1e-3])
    overlap = complete_box_iou_loss(widened, targets.boxes_xyxy[owners], reduction="sum")
    return (BOX_WEIGHT * overlap + objectness + classes) / max(len(owners), len(logits))


def _assign(
    coder: AnchorCoder, maps: Sequence[Tensor], boxes_xyxy: Tensor, targets: Targets
) -> tuple[Tensor, Tensor, Tensor]:
    """Matches as (index of the label, index of the prediction in its image, their IoU).

    Each label takes the candidates that overlap it best now. A prediction that two labels want goes to
    the one it overlaps more.
    """
    labels = targets.boxes_xyxy
    candidates = _nearby(coder, maps, (labels[:, :2] + labels[:, 2:]) / 2)
    ious = paired_iou(boxes_xyxy[targets.image_ids[:, None], candidates], labels[:, None])
    ious, best = ious.topk(MATCHES_PER_BOX, dim=1)
    ious, order = ious.flatten().sort(descending=True, stable=True)
    owners, slots = order // MATCHES_PER_BOX, candidates.gather(1, best).flatten()[order]

    place = targets.image_ids[owners] * boxes_xyxy.shape[1] + slots
    rank = torch.arange(len(place), device=place.device)
    first = place.new_zeros(boxes_xyxy.shape[:2].numel())
    wins = first.scatter_reduce_(0, place, rank, "amin", include_self=False)[place] == rank
    return owners[wins], slots[wins], ious[wins]


def _nearby(coder: AnchorCoder, maps: Sequence[Tensor], centres_xy: Tensor) -> Tensor:
    """Indices (n, levels * 4 * anchors) of the predictions in the four cells around each centre."""
    corners = torch.tensor([[0, 0], [1, 0], [0, 1], [1, 1]], device=centres_xy.device)
    anchors = torch.arange(ANCHORS_PER_CELL, device=centres_xy.device)
    found, start = [], 0
    for raw, stride in zip(maps, coder.strides, strict=True):
        height, width = raw.shape[2:]
        top_left = (centres_xy / stride - 0.5).long().minimum(corners.new_tensor([width - 2, height - 2]))
        columns, rows = (top_left[:, None] + corners).unbind(2)
        found.append((start + (rows * width + columns)[..., None] * ANCHORS_PER_CELL + anchors).flatten(1))
        start += height * width * ANCHORS_PER_CELL
    return torch.cat(found, dim=1)


def paired_iou(a: Tensor, b: Tensor) -> Tensor:
    shared = (a[..., 2:].minimum(b[..., 2:]) - a[..., :2].maximum(b[..., :2])).clamp(min=0).prod(-1)
    areas = (a[..., 2:] - a[..., :2]).prod(-1) + (b[..., 2:] - b[..., :2]).prod(-1)
    return shared / (areas - shared + 1e-9)
