"""A detector: a network from images to raw maps, with its box coding and its loss beside it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import torch
from torch import Tensor, nn

from slimlab.core.errors import InputError
from slimlab.models.blocks.convs import swap_in_relu
from slimlab.models.blocks.heads import Heads
from slimlab.models.coders.base import Coder, Maps
from slimlab.models.families import graph_of
from slimlab.models.graph.graph import Graph
from slimlab.models.losses.common import Targets
from slimlab.models.network import GraphNetwork
from slimlab.models.opaque import opaque_network
from slimlab.models.opaque.own import OwnCoder, OwnLoss
from slimlab.models.prediction import build_prediction
from slimlab.models.spec import CUSTOM, ModelCard

TRIAL_SIZE = 64


class Detector(GraphNetwork):
    """The model that a card describes, with fresh weights.

    It is built from the graph that the card's specification carries, or else from the one that its family
    makes. An opaque network has no graph: it is the whole `backbone`, and decodes its own maps.

    Args:
        timm_weights: For a timm backbone: true for the model hub's, or a file.
    """

    backbone: nn.Module
    heads: nn.Module
    coder: Coder
    criterion: nn.Module  # takes the coder, the heads' maps and the targets

    def __init__(self, card: ModelCard, timm_weights: bool | str = False) -> None:
        super().__init__()
        graph = graph_of(card.spec)
        self.card = card.with_spec(graph=graph)
        if graph is None:
            self._add_opaque_network(timm_weights)
        else:
            self.add_nodes(graph, timm_weights)
            self.heads, self.coder, self.criterion = build_prediction(graph, len(card.classes))

    def _add_opaque_network(self, timm_weights: bool | str) -> None:
        self.backbone = opaque_network(self.card.spec, len(self.card.classes), timm_weights)
        self.heads = nn.Identity()
        self.coder = OwnCoder(self.backbone)
        self.criterion = OwnLoss()
        if self.card.spec.relu:
            swap_in_relu(self)

    @property
    def graph(self) -> Graph | None:
        return self.card.spec.graph

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def forward(self, images: Tensor) -> list[Tensor]:
        """RGB (N, 3, H, W) in 0..1 to the maps that `coder` reads."""
        if self.graph is None:
            return list(self.backbone(images))
        return self.heads(self.levels(images))

    def detect(self, images: Tensor) -> tuple[Tensor, Tensor]:
        """`boxes_xyxy` (N, A, 4) and `scores` (N, A, classes), before NMS."""
        return self.decode(self(images))

    def decode(self, maps: Maps) -> tuple[Tensor, Tensor]:
        """As `detect`, from the maps that the network gave."""
        return self.coder.decode(maps, self.coder.priors(maps))

    def loss(self, maps: Maps, targets: Targets) -> Tensor:
        """One number for a batch."""
        return self.criterion(self.coder, maps, targets)

    def example_input(self, size_wh: tuple[int, int] | None = None) -> Tensor:
        """One image of noise, the same each time, and by default of the model's own size."""
        width, height = size_wh or (self.card.image_size, self.card.image_size)
        generator = torch.Generator().manual_seed(0)
        return torch.rand(1, 3, height, width, generator=generator).to(self.device)

    def trial_input(self) -> Tensor:
        """A small one, to see the structure by. A user's network may work only at its own size."""
        if self.card.spec.name == CUSTOM:
            return self.example_input()
        return self.example_input((TRIAL_SIZE, TRIAL_SIZE))

    def backbone_stages(self) -> list[nn.Module]:
        """The stem and each stage after it, which training can freeze. Empty if the model declares none."""
        return self.stages_of(self.graph.nodes) if self.graph else []

    def prediction_convs(self) -> set[nn.Module]:
        """Those whose output reaches the maps through no other convolution."""
        convs: list[nn.Module] = []
        outputs: list[Tensor] = []

        def cut_gradient(conv: nn.Module, _: Any, output: Tensor) -> Tensor:
            leaf = output.detach().requires_grad_()
            convs.append(conv)
            outputs.append(leaf)
            return leaf.clone()

        with ExitStack() as hooks, evaluating(self), torch.enable_grad():
            for layer in self.modules():
                if isinstance(layer, nn.Conv2d):
                    hooks.enter_context(layer.register_forward_hook(cut_gradient))
            total = torch.stack([raw.sum() for raw in self(self.trial_input())]).sum()
        gradients = torch.autograd.grad(total, outputs, allow_unused=True)
        return {conv for conv, gradient in zip(convs, gradients, strict=True) if gradient is not None}

    def keep_classes(self, places: list[int], names: list[str], to_learn: bool = False) -> None:
        """Changes the classes to `names`. See `Heads.keep_classes`."""
        if isinstance(self.heads, Heads):
            self.heads.keep_classes(places, to_learn)
        elif places != list(range(len(self.card.classes))):
            raise InputError(
                f"this {self.card.spec.name} model knows {', '.join(self.card.classes)} in that order, and "
                "its head cannot be changed; build it anew with this checkpoint as model.pretrained"
            )
        self.update_card(classes=names)

    def use_relu(self) -> None:
        """ReLU is the one activation that an INT8 convolution applies for free, as it clamps its output."""
        swap_in_relu(self)
        self.card = self.card.with_spec(relu=True, graph=self.graph and self.graph.with_relu())

    def update_card(self, **changes: Any) -> None:
        """Changes and validates fields of the card, apart from `spec`, which describes the layers."""
        self.card = ModelCard.parse(self.card.model_dump() | changes | {"spec": self.card.spec}, "model")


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
