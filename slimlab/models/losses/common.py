"""What all losses use.

In shapes, N counts the images of a batch, A the predictions for one image, and n the labels of the batch.
"""

from typing import NamedTuple

import torch
from torch import Tensor, distributed


class Targets(NamedTuple):
    """The labelled boxes of a batch."""

    image_ids: Tensor  # (n,)
    class_ids: Tensor  # (n,)
    boxes_xyxy: Tensor  # (n, 4), in input pixels


class Matches(NamedTuple):
    """Pairs of a label and a prediction. Each field is (pairs,)."""

    label_ids: Tensor  # rows of `Targets`
    prediction_ids: Tensor  # from 0 to A, within the label's image
    ious: Tensor

    def select(self, rows: Tensor) -> "Matches":
        """The pairs at these indices."""
        return Matches(self.label_ids[rows], self.prediction_ids[rows], self.ious[rows])


def paired_iou(a_xyxy: Tensor, b_xyxy: Tensor) -> Tensor:
    """The IoU (...) of each pair of boxes (..., 4). The two shapes are broadcast."""
    bottom_right = a_xyxy[..., 2:].minimum(b_xyxy[..., 2:])
    top_left = a_xyxy[..., :2].maximum(b_xyxy[..., :2])
    intersection = _area((bottom_right - top_left).clamp(min=0))
    a_wh = a_xyxy[..., 2:] - a_xyxy[..., :2]
    b_wh = b_xyxy[..., 2:] - b_xyxy[..., :2]
    union = _area(a_wh) + _area(b_wh) - intersection
    return intersection / (union + 1e-9)


def _area(sizes_wh: Tensor) -> Tensor:
    return sizes_wh[..., 0] * sizes_wh[..., 1]


def iou_loss(kind: str, boxes_xyxy: Tensor, labels_xyxy: Tensor) -> Tensor:
    """The loss (pairs,) of each pair of boxes (pairs, 4). `kind` is 'giou' or 'ciou'."""
    # torchvision takes two seconds to import, which only a training should wait for.
    from torchvision.ops import complete_box_iou_loss, generalized_box_iou_loss

    # CIoU divides width by height, so a box that has shrunk to a point is given a hair's width.
    widened = boxes_xyxy + boxes_xyxy.new_tensor([-1e-3, -1e-3, 1e-3, 1e-3])
    if kind == "giou":
        return generalized_box_iou_loss(widened, labels_xyxy)
    return complete_box_iou_loss(widened, labels_xyxy)


def resolve_conflicts(candidates: Matches, targets: Targets, boxes_xyxy: Tensor) -> Matches:
    """Gives a prediction that several labels want to the one that it overlaps most.

    `boxes_xyxy` (N, A, 4) are all the predictions. The pairs that remain come in order of falling IoU.
    """
    image_count, prediction_count = boxes_xyxy.shape[:2]
    by_iou = candidates.select(candidates.ious.argsort(descending=True, stable=True))
    ids_in_batch = targets.image_ids[by_iou.label_ids] * prediction_count + by_iou.prediction_ids
    ranks = torch.arange(len(ids_in_batch), device=ids_in_batch.device)
    best_ranks = ids_in_batch.new_zeros(image_count * prediction_count)
    best_ranks.scatter_reduce_(0, ids_in_batch, ranks, "amin", include_self=False)
    winners = ranks[best_ranks[ids_in_batch] == ranks]
    return by_iou.select(winners)


def mean_over_ranks(amounts: Tensor) -> Tensor:
    """The mean over the processes of a distributed training, in float32 and without a gradient."""
    amounts = amounts.detach().float().clone(memory_format=torch.contiguous_format)
    if distributed.is_available() and distributed.is_initialized():
        distributed.all_reduce(amounts)
        amounts /= distributed.get_world_size()
    return amounts


def loss_normaliser(match_weights: Tensor, image_count: int) -> Tensor:
    """What a summed loss is divided by: the sum of `match_weights`, and at least one for each image.

    Processes average their gradients. With this averaged too, they learn what one process would.
    """
    return mean_over_ranks(match_weights.sum()).clamp(min=image_count)
