"""What all losses use."""

from typing import NamedTuple

import torch
from torch import Tensor, distributed


class Targets(NamedTuple):
    """The labelled boxes of a batch."""

    image_ids: Tensor  # (n,)
    class_ids: Tensor  # (n,)
    boxes_xyxy: Tensor  # (n, 4), in input pixels


class Matches(NamedTuple):
    owners: Tensor  # each one's label
    slots: Tensor  # its prediction, within the label's image
    ious: Tensor


def paired_iou(a: Tensor, b: Tensor) -> Tensor:
    sides = (a[..., 2:].minimum(b[..., 2:]) - a[..., :2].maximum(b[..., :2])).clamp(min=0)
    shared, a_wh, b_wh = sides[..., 0] * sides[..., 1], a[..., 2:] - a[..., :2], b[..., 2:] - b[..., :2]
    return shared / (a_wh[..., 0] * a_wh[..., 1] + b_wh[..., 0] * b_wh[..., 1] - shared + 1e-9)


def overlap_loss(kind: str, boxes_xyxy: Tensor, labels_xyxy: Tensor) -> Tensor:
    """GIoU or CIoU, for each pair."""
    # torchvision takes two seconds to import, which only a training should wait for.
    from torchvision.ops import complete_box_iou_loss, generalized_box_iou_loss

    # CIoU divides width by height, so a box that has shrunk to a point is given a hair's width.
    widened = boxes_xyxy + boxes_xyxy.new_tensor([-1e-3, -1e-3, 1e-3, 1e-3])
    return (generalized_box_iou_loss if kind == "giou" else complete_box_iou_loss)(widened, labels_xyxy)


def settled(wishes: Matches, targets: Targets, shape: torch.Size) -> Matches:
    """A prediction that several labels want goes to the one that it overlaps most. `shape` is (N, A)."""
    order = wishes.ious.argsort(descending=True, stable=True)
    places = (targets.image_ids[wishes.owners] * shape[1] + wishes.slots)[order]
    rank = torch.arange(len(places), device=places.device)
    first = places.new_zeros(shape.numel()).scatter_reduce_(0, places, rank, "amin", include_self=False)
    return Matches(*(part[order[first[places] == rank]] for part in wishes))


def mean_over_ranks(amounts: Tensor) -> Tensor:
    """Ranks average their gradients. With divisors averaged too, they learn what one process would."""
    amounts = amounts.detach().float().clone(memory_format=torch.contiguous_format)
    if distributed.is_available() and distributed.is_initialized():
        distributed.all_reduce(amounts)
        amounts /= distributed.get_world_size()
    return amounts


def divisor(matched: Tensor, images: int) -> Tensor:
    """The sum of `matched`, and at least one an image."""
    return mean_over_ranks(matched.sum()).clamp(min=images)
