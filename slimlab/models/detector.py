"""A detector: a network from images to raw maps, with its box coding beside it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

import torch
from torch import Tensor, nn

from slimlab.models.anchors import ANCHORS_PER_CELL, AnchorCoder
from slimlab.models.backbones import build_backbone
from slimlab.models.blocks import Convs, use_relu
from slimlab.models.neck import TinyNeck
from slimlab.models.spec import ModelCard

_OBJECTNESS_LOGIT = -4.6  # one prediction in a hundred holds an object


class Detector(nn.Module):
    def __init__(self, card: ModelCard, load_pretrained: bool = False) -> None:
        super().__init__()
        self.card = card
        convs = Convs(card.spec.width, card.spec.repconv)
        self.backbone = build_backbone(card.spec, convs, load_pretrained)
        self.neck = TinyNeck(self.backbone.channels, self.backbone.neck_channels, convs)
        self.heads = nn.ModuleList(_head(channels, len(card.classes)) for channels in self.neck.channels)
        self.coder = AnchorCoder(self.backbone.strides)
        if card.spec.relu:
            use_relu(self)

    def forward(self, images: Tensor) -> list[Tensor]:
        """RGB (N, 3, H, W) in 0..1 to a map (N, anchors * (5 + classes), H / stride, W / stride) a level."""
        maps = self.neck(self.backbone(images))
        return [head(features) for head, features in zip(self.heads, maps, strict=True)]

    def detect(self, images: Tensor) -> tuple[Tensor, Tensor]:
        """`boxes_xyxy` (N, A, 4) and `scores` (N, A, classes), before NMS."""
        maps = self(images)
        return self.coder.decode(maps, self.coder.priors(maps))

    def example_input(self, image_size: int | None = None) -> Tensor:
        size = image_size or self.card.image_size
        noise = torch.rand(1, 3, size, size, generator=torch.Generator().manual_seed(0))
        return noise.to(self.coder.anchors_wh.device)

    def keep_classes(self, places: list[int], names: list[str]) -> None:
        """Class i becomes the one that was at `places[i]`, or for -1 one that is never found."""
        rows = torch.tensor([*range(5), *(5 + place for place in places)])
        for head in cast(list[nn.Conv2d], self.heads):
            weight, bias = (part.unflatten(0, (ANCHORS_PER_CELL, -1))[:, rows] for part in head.parameters())
            absent = [5 + index for index, place in enumerate(places) if place < 0]
            weight.data[:, absent], bias.data[:, absent] = 0, 2 * _OBJECTNESS_LOGIT
            head.weight, head.bias = (nn.Parameter(part.detach().flatten(0, 1)) for part in (weight, bias))
            head.out_channels = len(head.weight)
        self.update_card(classes=names)

    def update_card(self, **changes: Any) -> None:
        self.card = ModelCard.parse(self.card.model_dump() | changes, "model")


def _head(in_channels: int, class_count: int) -> nn.Conv2d:
    head = nn.Conv2d(in_channels, ANCHORS_PER_CELL * (5 + class_count), 1)
    nn.init.normal_(head.weight, std=0.01)
    bias = torch.zeros(ANCHORS_PER_CELL, 5 + class_count)
    bias[:, 4] = _OBJECTNESS_LOGIT
    bias[:, 5:] = torch.tensor(1 / class_count).logit(eps=0.01)
    head.bias = nn.Parameter(bias.flatten())
    return head


@contextmanager
def evaluating(model: nn.Module) -> Iterator[None]:
    """Evaluation mode for a block, so that a trial input leaves batch-norm statistics alone."""
    was_training = model.training
    model.eval()
    try:
        yield
    finally:
        model.train(was_training)
