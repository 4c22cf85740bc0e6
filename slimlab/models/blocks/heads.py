"""Heads: a neck's maps in, raw predictions out."""

from collections.abc import Sequence
from typing import cast

import torch
from torch import Tensor, nn

from slimlab.models.blocks.basic import Convs
from slimlab.models.blocks.necks import UNNORMALISED_RATE_SHARE

RARE_LOGIT = -4.6  # one prediction in a hundred holds an object
NEVER_LOGIT = 2 * RARE_LOGIT


class Heads(nn.Module):
    """Each cell of a class conv has `anchors` runs of `before_classes` other values and then the classes."""

    anchors, before_classes = 1, 0
    fresh_logit = RARE_LOGIT

    def class_convs(self) -> list[nn.Conv2d]:
        raise NotImplementedError

    def keep_classes(self, places: list[int], to_learn: bool) -> None:
        """Class i becomes the one that was at `places[i]`. For -1 it is new: `to_learn`, or never found."""
        start = self.before_classes
        rows = torch.tensor([*range(start), *(start + place for place in places)])
        new = [start + index for index, place in enumerate(places) if place < 0]
        for conv in self.class_convs():
            weight, bias = (
                part.detach().unflatten(0, (self.anchors, -1))[:, rows] for part in conv.parameters()
            )
            weight[:, new], bias[:, new] = 0, self.fresh_logit if to_learn else NEVER_LOGIT
            conv.weight, conv.bias = (nn.Parameter(part.flatten(0, 1)) for part in (weight, bias))
            conv.out_channels = len(conv.weight)


def _prediction(in_channels: int, bias: Tensor, kernel: int = 1) -> nn.Conv2d:
    conv = nn.Conv2d(in_channels, bias.numel(), kernel, padding=kernel // 2)
    nn.init.normal_(conv.weight, std=0.01 / kernel)
    conv.bias = nn.Parameter(bias.flatten().clone())
    return conv


class AnchorHeads(Heads, nn.ModuleList):
    """A map (N, anchors * (5 + classes), H, W) for each level: box, objectness and classes."""

    before_classes, fresh_logit = 5, 0.0

    def __init__(self, in_channels: Sequence[int], class_count: int, anchors: int) -> None:
        bias = torch.zeros(anchors, 5 + class_count)
        bias[:, 4], bias[:, 5:] = RARE_LOGIT, torch.tensor(1 / class_count).logit(eps=0.01)
        super().__init__(_prediction(channels, bias) for channels in in_channels)
        self.anchors = anchors

    def forward(self, maps: list[Tensor]) -> list[Tensor]:
        return [conv(x) for conv, x in zip(self, maps, strict=True)]

    def class_convs(self) -> list[nn.Conv2d]:
        return cast(list[nn.Conv2d], list(self))


class DecoupledHeads(Heads):
    """Each level's box map (N, 4 * bins, H, W), then each level's class map (N, classes, H, W)."""

    def __init__(
        self, in_channels: Sequence[int], class_count: int, bins: int, convs: Convs, separable: bool
    ) -> None:
        super().__init__()

        def step(before: int, after: int) -> nn.Module:
            if not separable:
                return convs(before, after, 3)
            return nn.Sequential(
                convs.linear(before, before, 3, 1, before, convs.act()), convs(before, after)
            )

        box_width = max(in_channels[0] // 4, convs.channels(4 * bins))
        class_width = max(in_channels[0], min(class_count, 100))
        # Boxes start about three cells wide. From even odds they would span 15, and match nothing.
        box_bias = (-0.5 * torch.arange(bins)).repeat(4)
        class_bias = torch.full((class_count,), RARE_LOGIT)
        self.boxes = nn.ModuleList(
            nn.Sequential(
                convs(c, box_width, 3), convs(box_width, box_width, 3), _prediction(box_width, box_bias)
            )
            for c in in_channels
        )
        self.classes = nn.ModuleList(
            nn.Sequential(
                step(c, class_width), step(class_width, class_width), _prediction(class_width, class_bias)
            )
            for c in in_channels
        )

    def forward(self, maps: list[Tensor]) -> list[Tensor]:
        return [tower(x) for tower, x in zip((*self.boxes, *self.classes), maps * 2, strict=True)]

    def class_convs(self) -> list[nn.Conv2d]:
        return [cast(nn.Conv2d, tower.get_submodule("2")) for tower in self.classes]


class SharedTowers(Heads):
    """RetinaNet's: each level's map (N, anchors * 4, H, W), then each one's of anchors * classes."""

    rate_share = UNNORMALISED_RATE_SHARE

    def __init__(self, width: int, class_count: int, anchors: int) -> None:
        super().__init__()

        def tower(bias: Tensor) -> nn.Sequential:
            layers: list[nn.Module] = []
            for _ in range(4):
                layers += [conv := nn.Conv2d(width, width, 3, padding=1), nn.ReLU(inplace=True)]
                nn.init.kaiming_normal_(conv.weight)
            return nn.Sequential(*layers, _prediction(width, bias, 3))

        self.anchors = anchors
        self.boxes = tower(torch.zeros(anchors, 4))
        self.classes = tower(torch.full((anchors, class_count), RARE_LOGIT))

    def forward(self, maps: list[Tensor]) -> list[Tensor]:
        return [tower(x) for tower in (self.boxes, self.classes) for x in maps]

    def class_convs(self) -> list[nn.Conv2d]:
        return [cast(nn.Conv2d, self.classes[-1])]
