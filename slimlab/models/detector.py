"""A detector: a network from images to raw maps, with its box coding and its loss beside it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import torch
from torch import Tensor, nn

from slimlab.core.errors import InputError
from slimlab.models.blocks.basic import use_relu
from slimlab.models.blocks.heads import Heads
from slimlab.models.coders.base import Maps
from slimlab.models.families import BUILDERS
from slimlab.models.families.parts import BuildOptions
from slimlab.models.losses.common import Targets
from slimlab.models.spec import CUSTOM, ModelCard

TRIAL_SIZE = 64


class Detector(nn.Module):
    def __init__(self, card: ModelCard, timm_weights: bool | str = False) -> None:
        super().__init__()
        self.card = card
        parts = BUILDERS[card.spec.family](BuildOptions(card.spec, len(card.classes), timm_weights))
        self.backbone, self.neck, self.heads, self.coder, self.criterion = parts
        if card.spec.relu:
            use_relu(self)

    def forward(self, images: Tensor) -> list[Tensor]:
        """RGB (N, 3, H, W) in 0..1 to the maps that `coder` reads."""
        return list(self.heads(self.neck(self.backbone(images))))

    def detect(self, images: Tensor) -> tuple[Tensor, Tensor]:
        """`boxes_xyxy` (N, A, 4) and `scores` (N, A, classes), before NMS."""
        return self.decode(self(images))

    def decode(self, maps: Maps) -> tuple[Tensor, Tensor]:
        return self.coder.decode(maps, self.coder.priors(maps))

    def loss(self, maps: Maps, targets: Targets) -> Tensor:
        return self.criterion(self.coder, maps, targets)

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def example_input(self, size_wh: tuple[int, int] | None = None) -> Tensor:
        width, height = size_wh or (self.card.image_size,) * 2
        return torch.rand(1, 3, height, width, generator=torch.Generator().manual_seed(0)).to(self.device)

    def trial_input(self) -> Tensor:
        """A small one, to see the structure by. A user's network may work only at its own size."""
        return self.example_input(None if self.card.spec.name == CUSTOM else (TRIAL_SIZE, TRIAL_SIZE))

    def prediction_convs(self) -> set[nn.Module]:
        """Those whose output reaches the maps through no other convolution."""
        convs = [layer for layer in self.modules() if isinstance(layer, nn.Conv2d)]
        outputs: list[tuple[nn.Module, Tensor]] = []

        def cut(conv: nn.Module, _: Any, output: Tensor) -> Tensor:
            outputs.append((conv, output.detach().requires_grad_()))
            return outputs[-1][1].clone()

        with ExitStack() as hooks, evaluating(self), torch.enable_grad():
            for conv in convs:
                hooks.enter_context(conv.register_forward_hook(cut))
            total = torch.stack([raw.sum() for raw in self(self.trial_input())]).sum()
        slopes = torch.autograd.grad(total, [output for _, output in outputs], allow_unused=True)
        return {conv for (conv, _), slope in zip(outputs, slopes, strict=True) if slope is not None}

    def keep_classes(self, places: list[int], names: list[str], to_learn: bool = False) -> None:
        """See `Heads.keep_classes`."""
        if isinstance(self.heads, Heads):
            self.heads.keep_classes(places, to_learn)
        elif places != list(range(len(self.card.classes))):
            raise InputError(
                f"this {self.card.spec.name} model knows {', '.join(self.card.classes)} in that order, and "
                "its head cannot be changed; build it anew with this checkpoint as model.pretrained"
            )
        self.update_card(classes=names)

    def update_card(self, **changes: Any) -> None:
        self.card = ModelCard.parse(self.card.model_dump() | changes, "model")


@contextmanager
def evaluating(model: nn.Module) -> Iterator[None]:
    """Evaluation mode for a block, so that a trial input leaves batch-norm statistics alone."""
    modes = {layer: layer.training for layer in model.modules()}
    model.eval()
    try:
        yield
    finally:
        for layer, was_training in modes.items():
            layer.training = was_training
