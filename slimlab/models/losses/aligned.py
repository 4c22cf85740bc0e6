"""Task-aligned assignment (Feng et al. 2021, TOOD), with an IoU loss and the distribution focal loss.

In shapes, N counts the images of a batch, and A the predictions for one image: one for each cell.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from slimlab.models.coders.base import Maps, Priors
from slimlab.models.coders.distances import BINS, DistanceCoder
from slimlab.models.losses.common import (
    Matches,
    Targets,
    iou_loss,
    loss_normaliser,
    paired_iou,
    resolve_conflicts,
)

MATCHES_PER_BOX = 10
SCORE_POWER = 0.5
IOU_POWER = 6
BOX_WEIGHT = 7.5
CLASS_WEIGHT = 0.5
DFL_WEIGHT = 1.5
LABELS_AT_ONCE = 256  # bounds the table of labels by predictions


class Assignment(NamedTuple):
    """Pairs of a label and a prediction, with the class score to learn. Each field is (pairs,)."""

    label_ids: Tensor
    prediction_ids: Tensor
    target_scores: Tensor


class AlignedLoss(nn.Module):
    """The loss of YOLO11 and YOLOv8. `box_loss` is 'ciou' or 'giou'."""

    def __init__(self, box_loss: str) -> None:
        super().__init__()
        self.box_loss = box_loss

    def forward(self, coder: DistanceCoder, maps: Maps, targets: Targets) -> Tensor:
        """The loss of a batch, as a scalar."""
        priors = coder.priors(maps)
        bin_logits, class_logits = coder.rows(maps)  # (N, A, 4 * BINS) and (N, A, classes)
        with torch.no_grad():
            boxes_xyxy = coder.boxes_xyxy(bin_logits, priors)
            label_ids, prediction_ids, target_scores = assign(boxes_xyxy, class_logits, priors, targets)
        image_ids = targets.image_ids[label_ids]

        class_targets = torch.zeros_like(class_logits)
        class_targets[image_ids, prediction_ids, targets.class_ids[label_ids]] = target_scores
        total = CLASS_WEIGHT * binary_cross_entropy_with_logits(class_logits, class_targets, reduction="sum")

        matched_logits = bin_logits[image_ids, prediction_ids]
        if len(prediction_ids):
            matched_priors = Priors(*(part[prediction_ids] for part in priors))
            labels_xyxy = targets.boxes_xyxy[label_ids]
            box_losses = self._box_losses(coder, matched_logits, matched_priors, labels_xyxy)
            total = total + (target_scores * box_losses).sum()
        # The empty sum gives the box towers a gradient in a batch without objects.
        total = total + matched_logits[:0].sum()
        return total / loss_normaliser(target_scores, len(class_logits))

    def _box_losses(
        self, coder: DistanceCoder, bin_logits: Tensor, priors: Priors, labels_xyxy: Tensor
    ) -> Tensor:
        """The loss (pairs,) of matched `bin_logits` (pairs, 4 * BINS) for their labels (pairs, 4)."""
        boxes_xyxy = coder.boxes_xyxy(bin_logits[None], priors)[0]
        iou_losses = iou_loss(self.box_loss, boxes_xyxy, labels_xyxy)

        to_top_left = priors.centres_xy - labels_xyxy[:, :2]
        to_bottom_right = labels_xyxy[:, 2:] - priors.centres_xy
        distances_in_cells = torch.cat([to_top_left, to_bottom_right], dim=1) / priors.steps[:, :1]
        side_losses = distribution_focal_loss(bin_logits.view(-1, 4, BINS), distances_in_cells)
        return BOX_WEIGHT * iou_losses + DFL_WEIGHT * side_losses.mean(dim=1)


def distribution_focal_loss(logits: Tensor, distances: Tensor) -> Tensor:
    """Cross-entropy with the two bins around each distance, weighted by their nearness (Li et al. 2020).

    `logits` is (..., BINS). `distances`, in bins, and the result are (...).
    """
    bins = torch.arange(BINS, device=logits.device)
    gaps = (distances.clamp(0, BINS - 1)[..., None] - bins).abs()
    nearness = (1 - gaps).clamp(min=0)
    return -(nearness * logits.log_softmax(dim=-1)).sum(dim=-1)


def assign(boxes_xyxy: Tensor, class_logits: Tensor, priors: Priors, targets: Targets) -> Assignment:
    """Gives each label the cells inside it whose score and IoU are best together.

    `boxes_xyxy` (N, A, 4) and `class_logits` (N, A, classes) are the predictions. A pair's target score
    is its alignment, scaled so that a label's best target score equals its best IoU.
    """
    label_count = len(targets.image_ids)
    chunks = []
    for label_ids in torch.arange(label_count, device=boxes_xyxy.device).split(LABELS_AT_ONCE):
        inside = _cells_inside(label_ids, boxes_xyxy, priors, targets)
        alignments = _alignments(inside, class_logits, targets)
        chunks.append(_best_of_each_label(inside, alignments))
    candidates = Matches(
        torch.cat([chunk.label_ids for chunk in chunks]),
        torch.cat([chunk.prediction_ids for chunk in chunks]),
        torch.cat([chunk.ious for chunk in chunks]),
    )
    matches = resolve_conflicts(candidates, targets, boxes_xyxy)

    alignments = _alignments(matches, class_logits, targets)
    best_alignments = _max_of_own_label(alignments, matches.label_ids, label_count)
    best_ious = _max_of_own_label(matches.ious, matches.label_ids, label_count)
    return Assignment(matches.label_ids, matches.prediction_ids, alignments / best_alignments * best_ious)


def _cells_inside(label_ids: Tensor, boxes_xyxy: Tensor, priors: Priors, targets: Targets) -> Matches:
    """Pairs each of these labels with every cell whose centre lies in it. The pairs are sorted by label."""
    labels_xyxy = targets.boxes_xyxy[label_ids]
    top_left, bottom_right = labels_xyxy[:, :, None].chunk(2, dim=1)  # each (labels, 2, 1)
    centres_xy = (top_left + bottom_right) / 2
    # A label smaller than a cell still gets the cell that it lies in.
    half_sizes = ((bottom_right - top_left) / 2).clamp(min=priors.steps[0, 0] / 2)
    within = (priors.centres_xy.T - centres_xy).abs() <= half_sizes  # (labels, 2, A), for x and for y
    rows, prediction_ids = (within[:, 0] & within[:, 1]).nonzero(as_tuple=True)

    paired_ids = label_ids[rows]
    predicted_xyxy = boxes_xyxy[targets.image_ids[paired_ids], prediction_ids]
    return Matches(paired_ids, prediction_ids, paired_iou(predicted_xyxy, labels_xyxy[rows]))


def _alignments(pairs: Matches, class_logits: Tensor, targets: Targets) -> Tensor:
    """The paper's metric (pairs,): the score of the label's class, times the IoU, each to a power."""
    image_ids = targets.image_ids[pairs.label_ids]
    class_ids = targets.class_ids[pairs.label_ids]
    scores = class_logits[image_ids, pairs.prediction_ids, class_ids].sigmoid()
    return scores**SCORE_POWER * pairs.ious**IOU_POWER + 1e-30  # never zero, as it is divided by


def _best_of_each_label(pairs: Matches, alignments: Tensor) -> Matches:
    """The MATCHES_PER_BOX best aligned pairs of each label. `pairs` must be sorted by label."""
    best_first = alignments.argsort(descending=True, stable=True)
    by_label_then_best = best_first[pairs.label_ids[best_first].argsort(stable=True)]
    label_starts = torch.searchsorted(pairs.label_ids, pairs.label_ids)
    ranks_in_label = torch.arange(len(alignments), device=alignments.device) - label_starts
    return pairs.select(by_label_then_best[ranks_in_label < MATCHES_PER_BOX])


def _max_of_own_label(values: Tensor, label_ids: Tensor, label_count: int) -> Tensor:
    """For each pair, the greatest of `values` (pairs,) among the pairs with its label."""
    maxima = values.new_zeros(label_count).scatter_reduce_(0, label_ids, values, "amax")
    return maxima[label_ids]
