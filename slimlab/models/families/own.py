"""A network that decodes and scores its own maps, as a user's does. docs/import.md has the protocol."""

from typing import Any

import torch
from torch import Tensor, nn

from slimlab.core.errors import InputError, SlimlabError
from slimlab.models.coders.base import Coder, Maps, Predictions, Priors
from slimlab.models.factories import load_factory
from slimlab.models.families.parts import BuildOptions, Parts
from slimlab.models.losses.common import Targets


class OwnCoder(Coder):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.held: tuple[Any] = (network,)  # in a tuple, or its weights would be listed twice

    def priors(self, maps: Maps) -> Priors:
        return Priors(*torch.empty(3, 0, 2))

    def decode(self, maps: Maps, priors: Priors) -> tuple[Tensor, Tensor]:
        boxes_xyxy, scores = self.held[0].decode([raw.float() for raw in maps])
        return boxes_xyxy, scores

    def read(self, maps: Maps, priors: Priors) -> Predictions:
        boxes_xyxy, scores = self.decode(maps, priors)
        return Predictions(boxes_xyxy, scores.logit(eps=1e-6))


class _OwnLoss(nn.Module):
    def forward(self, coder: OwnCoder, maps: Maps, targets: Targets) -> Tensor:
        return coder.held[0].loss([raw.float() for raw in maps], targets)


def wrapped(network: nn.Module) -> Parts:
    return Parts(network, nn.Identity(), nn.Identity(), OwnCoder(network), _OwnLoss())


def build(order: BuildOptions) -> Parts:
    factory = order.spec.factory
    assert factory is not None
    try:
        network = load_factory(factory)(order.class_count)
    except SlimlabError:
        raise
    except Exception as error:  # the user's code can raise anything
        raise InputError(f"{factory}: {type(error).__name__}: {error}") from None
    if not isinstance(network, nn.Module) or not all(hasattr(network, name) for name in ("decode", "loss")):
        raise InputError(f"{factory}: it must return a torch Module with the methods `decode` and `loss`")
    return wrapped(network.requires_grad_())
