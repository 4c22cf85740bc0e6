"""What a family is asked for, and what it gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from torch import nn

from slimlab.models.blocks.backbones import Backbone
from slimlab.models.blocks.heads import AnchorHeads
from slimlab.models.blocks.timm_backbones import timm_backbone
from slimlab.models.coders.anchors import AnchorCoder
from slimlab.models.coders.base import Coder
from slimlab.models.losses.objectness import ObjectnessLoss
from slimlab.models.spec import ModelSpec


@dataclass(frozen=True)
class BuildOptions:
    spec: ModelSpec
    class_count: int
    timm_weights: bool | str  # true for the model hub's, or a file

    def backbone(self, own: Callable[[], Backbone] | None = None) -> Backbone:
        if own and not self.spec.timm_backbone:
            return own()
        assert self.spec.timm_backbone
        return timm_backbone(self.spec.timm_backbone, self.timm_weights)


class Parts(NamedTuple):
    backbone: nn.Module
    neck: nn.Module
    heads: nn.Module
    coder: Coder
    criterion: nn.Module  # takes the coder, the heads' maps and the targets


def anchored(
    order: BuildOptions,
    backbone: nn.Module,
    neck: nn.Module,
    channels: Sequence[int],
    coder: AnchorCoder,
    loss: str,
) -> Parts:
    """`loss` is the family's box loss."""
    heads = AnchorHeads(channels, order.class_count, coder.per_cell)
    return Parts(backbone, neck, heads, coder, ObjectnessLoss(order.spec.box_loss or loss))
