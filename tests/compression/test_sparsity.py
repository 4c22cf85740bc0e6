import pytest
import torch

from slimlab.compression.cost_model import channel_price, conv_shapes
from slimlab.compression.coupling import prunable_groups
from slimlab.compression.sparsity import FixedL1, SteeredL1
from slimlab.compression.surgery import remove_channels
from slimlab.core.progress import Progress
from slimlab.metrics.prices import MACS
from slimlab.metrics.torch_cost import torch_cost
from slimlab.training.loop import Trainer
from slimlab.training.options import LoopOptions
from tests.helpers import lively_model, new_model


@pytest.mark.parametrize(
    ("spec", "epochs", "share"),
    [
        ({"width": 0.25}, 10, 0.6),
        ({"width": 0.25}, 80, 0.6),
        ({"width": 0.25, "repconv": True}, 10, 0.3),
        ({"backbone": "mobilenet_v2"}, 10, 0.5),
        ({"name": "retinanet", "backbone": "mobilenet_v3", "width": 0.25}, 10, 0.5),
    ],
    ids=str,
)
def test_the_share_ends_near_zero_in_short_and_long_runs(spec, epochs, share, images):
    model = new_model(**spec)
    groups = prunable_groups(model)
    penalty = SteeredL1(groups, share, [1.0] * len(groups))
    Trainer(model, *images, LoopOptions(epochs=epochs), torch.device("cpu"), regulariser=penalty).fit(
        Progress()
    )
    gammas = torch.cat([group.gammas() for group in groups])
    assert (gammas < 0.01).float().mean() == pytest.approx(share, abs=0.07)
    assert gammas.quantile(share + 0.2) > 0.05


def test_fixed_strength_is_the_gradient_of_the_published_penalty():
    model = lively_model(width=0.25)
    gammas = [layer.weight for layer in model.modules() if isinstance(layer, torch.nn.BatchNorm2d)]
    for gamma in gammas:
        gamma.data -= 0.7
        gamma.grad = torch.zeros_like(gamma)
    FixedL1(prunable_groups(model), 0.01).before_step()
    expected = torch.autograd.grad(0.01 * sum(gamma.abs().sum() for gamma in gammas), gammas)
    torch.testing.assert_close([gamma.grad for gamma in gammas], list(expected))


@pytest.mark.parametrize("index", [0, 3, -1])
@pytest.mark.parametrize("spec", [{}, {"name": "retinanet", "backbone": "resnet18"}], ids=str)
def test_a_channels_cost_is_what_removing_it_saves(spec, index):
    model = new_model(width=0.25, **spec)
    groups, shapes, before = prunable_groups(model), conv_shapes(model), torch_cost(model)
    predicted = channel_price(shapes, groups[index], MACS)
    remove_channels(model, [(groups[index], [0])])
    assert before.macs - torch_cost(model).macs == predicted
