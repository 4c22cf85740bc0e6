import copy

import numpy as np
import pytest
import torch

from slimlab.checkpoint.file import load_checkpoint, save_checkpoint
from slimlab.compression import coupling, surgery
from slimlab.compression.cost_model import choose_cut, conv_shapes, least_share, price
from slimlab.compression.fake_quant import start_rounding, without_rounding
from slimlab.compression.importance import TaylorImportance
from slimlab.compression.refit import refit
from slimlab.metrics.prices import INT8_BYTES, MACS
from slimlab.metrics.torch_cost import torch_cost
from slimlab.models.fusion import fused
from slimlab.training.distill import Teacher
from tests.helpers import lively_model

IMAGES = torch.rand(8, 3, 64, 64, generator=torch.Generator().manual_seed(1))


def planned(model, prices, share):
    groups, shapes, rng = coupling.prunable_groups(model), conv_shapes(model), np.random.default_rng(0)
    scores = {group.name: rng.random(group.size) for group in groups}
    limits = [(prices, share * price(shapes, prices))]
    cut = choose_cut(groups, scores, surgery.branches(model, groups), shapes, limits, 16)
    return [(group, cut.channels[group.name]) for group in groups], cut


@pytest.mark.parametrize(
    "spec",
    [
        {"width": 0.5},
        {"width": 0.5, "repconv": True},
        {"backbone": "mobilenet_v3"},
        {"name": "yolo11n-repncspelan"},
    ],
    ids=str,
)
@pytest.mark.parametrize("share", [0.5, 0.01])
@torch.no_grad()
def test_a_cut_costs_what_was_planned_and_equals_the_masked_model(spec, share, tmp_path):
    model = lively_model(**spec)
    masked = copy.deepcopy(model)
    before = torch_cost(model).macs
    floor = least_share(model, MACS, align=16, whole_branches=True)
    removals, cut = planned(model, MACS, share)
    surgery.remove_channels(model, removals, cut.branches)
    assert torch_cost(model).macs == pytest.approx(price(cut.shapes, MACS), abs=6000)  # DFL's
    assert 0.8 * share < torch_cost(model).macs / before <= max(share, floor) + 1e-3

    for group in coupling.prunable_groups(masked):
        for reader in group.readers:
            gone = torch.isin(reader.channels, torch.tensor(cut.channels[group.name]))
            reader.layer.weight[:, reader.indices[gone]] = 0
    save_checkpoint(fused(model), tmp_path / "model.safetensors")
    loaded = load_checkpoint(tmp_path / "model.safetensors")
    torch.testing.assert_close(loaded(IMAGES), masked(IMAGES), atol=2e-3, rtol=2e-3)


def test_at_the_floor_whole_branches_are_gone():
    assert len(planned(lively_model(width=0.5), MACS, 0.01)[1].branches) == 12


def test_each_price_saves_most_of_its_own_kind():
    for_macs, for_bytes = (planned(lively_model(), prices, 0.5)[1].shapes for prices in (MACS, INT8_BYTES))
    assert price(for_macs, MACS) < 0.8 * price(for_bytes, MACS)


def test_importance_is_the_squared_slope_of_a_gain_on_the_channel():
    model = lively_model(width=0.25)
    importance = TaylorImportance(coupling.prunable_groups(model))
    gain = torch.ones(32, 1, 1, requires_grad=True)
    model.backbone.blocks[2].first.register_forward_hook(lambda *call: call[2] * gain)
    sum(raw.square().mean() for raw in model(IMAGES)).backward()
    importance.before_step()
    expected = gain.grad.flatten().square().numpy()
    np.testing.assert_allclose(
        importance.scores()["backbone.blocks.2.first.conv"], expected, rtol=0.01, atol=1e-9
    )


@torch.no_grad()
def test_refitting_makes_up_for_a_channel_that_another_repeats():
    errors = []
    for refitted in (False, True):
        model = lively_model(width=0.25)
        for tensor in model.neck.fine.state_dict().values():
            if tensor.ndim:
                tensor[:16] = tensor[16:32]
        expected, (group,) = model(IMAGES), [g for g in coupling.prunable_groups(model) if "fine" in g.name]
        if refitted:
            refit(model, [(group, range(16))], [IMAGES])
        surgery.remove_channels(model, [(group, range(16))])
        errors.append((model(IMAGES)[0] - expected[0]).std())
    assert errors[1] < 0.05 * errors[0]


@pytest.mark.parametrize("name", ["yolov4-tiny", "yolo11n"])
def test_a_student_is_drawn_to_its_teacher(name):
    teacher = Teacher(lively_model(name=name, width=0.25), 1)
    taught = teacher.model(IMAGES)
    maps = [(raw + 0.5 * torch.randn_like(raw)).requires_grad_() for raw in taught]
    before, optimizer = (
        teacher.model.coder.decode(maps, teacher.model.coder.priors(maps)),
        torch.optim.Adam(maps, 0.03),
    )
    for _ in range(60):
        optimizer.zero_grad()
        teacher.loss(teacher.model.coder, maps, taught).backward()
        optimizer.step()
    after = teacher.model.coder.decode(maps, teacher.model.coder.priors(maps))
    for old, new, wanted in zip(before, after, teacher.model.detect(IMAGES), strict=True):
        assert (new - wanted).abs().median() < 0.2 * (old - wanted).abs().median()


def test_rounding_passes_gradients_and_leaves_plain_layers_on_the_int8_grid():
    model = fused(lively_model(width=0.25))
    names, exact = list(model.state_dict()), model(IMAGES)[0].detach()
    original = copy.deepcopy(model)
    start_rounding(model, reduce_range=True)
    rounded = model.train()(IMAGES)
    assert 1e-3 < (rounded[0] - exact).std() < 0.5 * exact.std()
    sum(raw.sum() for raw in rounded).backward()
    assert all(parameter.grad.any() for parameter in model.parameters())
    model = without_rounding(model, original)
    assert sorted(model.state_dict()) == sorted(names)
    kernels = model.neck.fine.conv.weight.flatten(1)
    steps = 64 * kernels / kernels.abs().amax(1, keepdim=True)
    torch.testing.assert_close(steps, steps.round(), atol=1e-3, rtol=0)
