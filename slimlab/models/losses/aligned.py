"""Task-aligned assignment (Feng et al. 2021, TOOD), with an IoU loss and the distribution focal loss."""

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from slimlab.models.coders.base import Maps, Priors
from slimlab.models.coders.distances import BINS, DistanceCoder
from slimlab.models.losses.common import Matches, Targets, divisor, overlap_loss, paired_iou, settled

MATCHES_PER_BOX = 10
SCORE_POWER, IOU_POWER = 0.5, 6
BOX_WEIGHT, CLASS_WEIGHT, DFL_WEIGHT = 7.5, 0.5, 1.5
LABELS_AT_ONCE = 256  # bounds the table of labels by predictions


class AlignedLoss(nn.Module):
    def __init__(self, box_loss: str) -> None:
        super().__init__()
        self.box_loss = box_loss

    def forward(self, coder: DistanceCoder, maps: Maps, targets: Targets) -> Tensor:
        priors, (bins, class_logits) = coder.priors(maps), coder.rows(maps)
        with torch.no_grad():
            owners, slots, wanted = assign(coder.boxes_xyxy(bins, priors), class_logits, priors, targets)
        image_ids, labels = targets.image_ids[owners], targets.boxes_xyxy[owners]

        scores = torch.zeros_like(class_logits).index_put_(
            (image_ids, slots, targets.class_ids[owners]), wanted
        )
        total = CLASS_WEIGHT * binary_cross_entropy_with_logits(class_logits, scores, reduction="sum")
        own, bins = Priors(*(part[slots] for part in priors)), bins[image_ids, slots]
        if len(slots):
            overlap = overlap_loss(self.box_loss, coder.boxes_xyxy(bins[None], own)[0], labels)
            distances = torch.cat([own.centres_xy - labels[:, :2], labels[:, 2:] - own.centres_xy], dim=1)
            spread = distribution_focal_loss(bins.view(-1, 4, BINS), distances / own.steps[:, :1]).mean(dim=1)
            total = total + (wanted * (BOX_WEIGHT * overlap + DFL_WEIGHT * spread)).sum()
        # The empty sum gives the box towers a gradient in a batch without objects.
        return (total + bins[:0].sum()) / divisor(wanted, len(scores))


def distribution_focal_loss(logits: Tensor, distances: Tensor) -> Tensor:
    """Cross-entropy with the two bins around each distance, weighted by their nearness."""
    nearness = 1 - (distances.clamp(0, BINS - 1)[..., None] - torch.arange(BINS, device=logits.device)).abs()
    return -(nearness.clamp(min=0) * logits.log_softmax(dim=-1)).sum(dim=-1)


def assign(boxes_xyxy: Tensor, class_logits: Tensor, priors: Priors, targets: Targets) -> Matches:
    """Each label takes the cells inside it whose score and overlap are best together.

    In place of their IoUs come the scores to learn: the alignment, scaled so that a label's best equals its
    best IoU.
    """

    def alignment(owners: Tensor, slots: Tensor, ious: Tensor) -> Tensor:
        scores = class_logits[targets.image_ids[owners], slots, targets.class_ids[owners]].sigmoid()
        return scores**SCORE_POWER * ious**IOU_POWER + 1e-30

    def wishes(some: Tensor) -> Matches:
        low, high = targets.boxes_xyxy[some, :, None].chunk(2, dim=1)
        # A label smaller than a cell still gets the cell that it lies in.
        reach = ((high - low) / 2).clamp(min=priors.steps[0, 0] / 2)
        inside = (priors.centres_xy.T - (low + high) / 2).abs() <= reach
        rows, slots = (inside[:, 0] & inside[:, 1]).nonzero(as_tuple=True)
        ious = paired_iou(boxes_xyxy[targets.image_ids[some[rows]], slots], targets.boxes_xyxy[some[rows]])
        order = alignment(some[rows], slots, ious).argsort(descending=True, stable=True)
        order = order[rows[order].argsort(stable=True)]
        best = order[
            torch.arange(len(rows), device=rows.device) - torch.searchsorted(rows, rows) < MATCHES_PER_BOX
        ]
        return Matches(some[rows[best]], slots[best], ious[best])

    parts = map(wishes, torch.arange(len(targets.image_ids), device=boxes_xyxy.device).split(LABELS_AT_ONCE))
    owners, slots, ious = settled(
        Matches(*map(torch.cat, zip(*parts, strict=True))), targets, boxes_xyxy.shape[:2]
    )
    aligned = alignment(owners, slots, ious)
    best, best_iou = (
        ious.new_zeros(len(targets.image_ids)).scatter_reduce_(0, owners, values, "amax")[owners]
        for values in (aligned, ious)
    )
    return Matches(owners, slots, aligned / best * best_iou)
