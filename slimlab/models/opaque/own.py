"""A user's own network, and the coder and the loss that hand their work to a network's own methods."""

from typing import Any

import torch
from torch import Tensor, nn

from slimlab.core.errors import InputError, SlimlabError
from slimlab.models.coders.base import Coder, Maps, Predictions, Priors
from slimlab.models.factories import load_factory
from slimlab.models.losses.common import Targets


class OwnCoder(Coder):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self._held = (network,)  # in a tuple, or its weights would be listed twice

    @property
    def network(self) -> Any:
        return self._held[0]

    def priors(self, maps: Maps) -> Priors:
        return Priors(*torch.empty(3, 0, 2))

    def decode(self, maps: Maps, priors: Priors) -> tuple[Tensor, Tensor]:
        boxes_xyxy, scores = self.network.decode([raw.float() for raw in maps])
        return boxes_xyxy, scores

    def read(self, maps: Maps, priors: Priors) -> Predictions:
        boxes_xyxy, scores = self.decode(maps, priors)
        return Predictions(boxes_xyxy, scores.logit(eps=1e-6))


class OwnLoss(nn.Module):
    def forward(self, coder: OwnCoder, maps: Maps, targets: Targets) -> Tensor:
        return coder.network.loss([raw.float() for raw in maps], targets)


def users_network(factory: str, class_count: int) -> nn.Module:
    """Calls the factory that the user has named, and makes all its network's weights trainable."""
    try:
        network = load_factory(factory)(class_count)
    except SlimlabError:
        raise
    except Exception as error:  # the user's code can raise anything
        raise InputError(f"{factory}: {type(error).__name__}: {error}") from None
    if not (isinstance(network, nn.Module) and hasattr(network, "decode") and hasattr(network, "loss")):
        raise InputError(f"{factory}: it must return a torch Module with the methods `decode` and `loss`")
    return network.requires_grad_()
