"""Heads: the map of each level in, raw predictions out."""

from collections.abc import Sequence
from typing import cast

import torch
from torch import Tensor, nn

from slimlab.models.blocks.convs import Convs
from slimlab.models.graph.nodes import UNNORMALISED_RATE_SHARE

RARE_LOGIT = -4.6  # one prediction in a hundred holds an object
NEVER_LOGIT = 2 * RARE_LOGIT


class Heads(nn.Module):
    """Each cell of a class conv has `anchors` runs of `before_classes` other values and then the classes."""

    anchors = 1
    before_classes = 0
    fresh_logit = RARE_LOGIT  # the bias that a class starts to learn from

    def class_convs(self) -> list[nn.Conv2d]:
        """The convolutions that give class logits."""
        raise NotImplementedError

    def keep_classes(self, places: list[int], to_learn: bool) -> None:
        """Class i becomes the one that was at `places[i]`. For -1 it is new: `to_learn`, or never found."""
        start = self.before_classes
        kept_rows = torch.tensor([*range(start), *(start + place for place in places)])
        new_rows = [start + index for index, place in enumerate(places) if place < 0]

        def rearranged(parameter: Tensor, new_value: float) -> nn.Parameter:
            by_anchor = parameter.detach().unflatten(0, (self.anchors, -1))[:, kept_rows]
            by_anchor[:, new_rows] = new_value
            return nn.Parameter(by_anchor.flatten(0, 1))

        for conv in self.class_convs():
            assert conv.bias is not None
            conv.weight = rearranged(conv.weight, 0)
            conv.bias = rearranged(conv.bias, self.fresh_logit if to_learn else NEVER_LOGIT)
            conv.out_channels = len(conv.weight)


def _prediction(in_channels: int, bias: Tensor, kernel: int = 1) -> nn.Conv2d:
    """A convolution whose outputs start near `bias`."""
    conv = nn.Conv2d(in_channels, bias.numel(), kernel, padding=kernel // 2)
    nn.init.normal_(conv.weight, std=0.01 / kernel)
    conv.bias = nn.Parameter(bias.flatten().clone())
    return conv


class AnchorHeads(Heads, nn.ModuleList):
    """A map (N, anchors * (5 + classes), H, W) for each level: box, objectness and classes."""

    before_classes = 5
    fresh_logit = 0.0

    def __init__(self, in_channels: Sequence[int], class_count: int, anchors: int) -> None:
        bias = torch.zeros(anchors, 5 + class_count)
        bias[:, 4] = RARE_LOGIT
        bias[:, 5:] = torch.tensor(1 / class_count).logit(eps=0.01)
        super().__init__(_prediction(channels, bias) for channels in in_channels)
        self.anchors = anchors

    def forward(self, maps: list[Tensor]) -> list[Tensor]:
        return [conv(x) for conv, x in zip(self, maps, strict=True)]

    def class_convs(self) -> list[nn.Conv2d]:
        return cast(list[nn.Conv2d], list(self))


class DecoupledHeads(Heads):
    """Each level's box map (N, 4 * bins, H, W), then each level's class map (N, classes, H, W).

    With `separable`, each 3x3 of the class towers is a depthwise one and a 1x1.
    """

    def __init__(
        self,
        in_channels: Sequence[int],
        class_count: int,
        bins: int,
        box_channels: int,
        convs: Convs,
        separable: bool,
    ) -> None:
        super().__init__()
        class_channels = max(in_channels[0], min(class_count, 100))
        # Boxes start about three cells wide. From even odds they would span 15, and match nothing.
        box_bias = (-0.5 * torch.arange(bins)).repeat(4)
        class_bias = torch.full((class_count,), RARE_LOGIT)

        def box_tower(channels: int) -> nn.Sequential:
            first = convs(channels, box_channels, 3)
            second = convs(box_channels, box_channels, 3)
            return nn.Sequential(first, second, _prediction(box_channels, box_bias))

        def class_layer(channels: int) -> nn.Module:
            if separable:
                return nn.Sequential(convs.depthwise(channels), convs(channels, class_channels))
            return convs(channels, class_channels, 3)

        def class_tower(channels: int) -> nn.Sequential:
            first = class_layer(channels)
            second = class_layer(class_channels)
            return nn.Sequential(first, second, _prediction(class_channels, class_bias))

        self.boxes = nn.ModuleList(box_tower(channels) for channels in in_channels)
        self.classes = nn.ModuleList(class_tower(channels) for channels in in_channels)

    def forward(self, maps: list[Tensor]) -> list[Tensor]:
        box_maps = [tower(x) for tower, x in zip(self.boxes, maps, strict=True)]
        class_maps = [tower(x) for tower, x in zip(self.classes, maps, strict=True)]
        return box_maps + class_maps

    def class_convs(self) -> list[nn.Conv2d]:
        return [cast(nn.Conv2d, tower.get_submodule("2")) for tower in self.classes]


class SharedTowers(Heads):
    """RetinaNet's: each level's map (N, anchors * 4, H, W), then each one's of anchors * classes."""

    rate_share = UNNORMALISED_RATE_SHARE

    def __init__(self, channels: int, class_count: int, anchors: int) -> None:
        super().__init__()
        self.anchors = anchors
        self.boxes = _shared_tower(channels, torch.zeros(anchors, 4))
        self.classes = _shared_tower(channels, torch.full((anchors, class_count), RARE_LOGIT))

    def forward(self, maps: list[Tensor]) -> list[Tensor]:
        box_maps = [self.boxes(x) for x in maps]
        class_maps = [self.classes(x) for x in maps]
        return box_maps + class_maps

    def class_convs(self) -> list[nn.Conv2d]:
        return [cast(nn.Conv2d, self.classes[-1])]


def _shared_tower(channels: int, bias: Tensor) -> nn.Sequential:
    layers: list[nn.Module] = []
    for _ in range(4):
        conv = nn.Conv2d(channels, channels, 3, padding=1)
        nn.init.kaiming_normal_(conv.weight)
        layers += [conv, nn.ReLU(inplace=True)]
    return nn.Sequential(*layers, _prediction(channels, bias, kernel=3))
