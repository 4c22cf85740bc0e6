"""Networks that would trip Torch-Pruning."""

import pytest
import torch
from torch import nn

from slimlab import SlimlabError
from slimlab.compression import coupling
from slimlab.compression.surgery import remove_channels
from tests.helpers import OWN_MODEL, lively_model


class Through(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, x):
        return self.function(x)


def attention(x):
    query, key, value = x.flatten(2).chunk(3, dim=1)
    return (value @ (query.transpose(1, 2) @ key).softmax(2)).view(-1, 32, *x.shape[2:]).repeat(1, 3, 1, 1)


def with_middle(layer):
    model = lively_model(factory=OWN_MODEL)
    model.backbone.context[0].append(layer)
    return model


@pytest.mark.parametrize(
    ("layer", "reason"),
    [
        (Through(lambda x: x.unflatten(1, (2, -1)).transpose(1, 2).flatten(1, 2)), "reshaped"),
        (Through(attention), "reshaped"),
        (Through(lambda x: torch.cat(x.chunk(2, dim=1)[::-1], dim=1)), "split"),
        (Through(lambda x: x.softmax(dim=1)), "trial cut"),
        (Through(lambda x: x.flip(1)), "trial cut"),
        (Through(lambda x: x * x.mean(dim=1, keepdim=True)), "trial cut"),
        (nn.GroupNorm(8, 96), "GroupNorm"),
        (nn.Conv2d(96, 96, 1, groups=4), "grouped"),
    ],
)
def test_what_cannot_be_cut_safely_is_pinned_and_the_rest_is_cut(layer, reason):
    found = coupling.find_coupling(model := with_middle(layer))
    assert reason in found.pinned["backbone.context.0.0"]
    assert [group.size for group in found.groups] == [32, 64, 96]
    remove_channels(model, [(group, range(8)) for group in found.groups])
    assert model.backbone.boxes.in_channels == 88


def test_a_cut_that_changes_the_outputs_is_refused(monkeypatch):
    monkeypatch.setattr(coupling, "unsafe_groups", lambda *_: [])
    groups = coupling.prunable_groups(model := with_middle(Through(lambda x: x.flip(1))))
    with pytest.raises(SlimlabError, match="pruning changed the model's outputs"):
        remove_channels(model, [(group, range(8)) for group in groups])
