import numpy as np
import pytest
import timm
import torch
from safetensors.torch import save_file
from torch.utils.flop_counter import FlopCounterMode

from slimlab import InputError
from slimlab.metrics.torch_cost import torch_cost
from slimlab.models.anchors import AnchorCoder
from slimlab.models.detector import Detector
from slimlab.models.loss import Targets, detection_loss
from slimlab.models.spec import ModelCard
from tests.helpers import new_model, put


@pytest.mark.parametrize(
    ("name", "params", "giga_macs"),
    [("yolov4-tiny", 5_874_116, 3.39), ("yolov4-tiny-mobilenet-v2", 2_600_068, 1.23)],
)
def test_published_sizes(name, params, giga_macs):
    model = new_model(["node"], 416, name=name)
    cost = torch_cost(model)
    assert cost.params == params == sum(parameter.numel() for parameter in model.parameters())
    assert cost.macs / 1e9 == pytest.approx(giga_macs, abs=0.02)
    with FlopCounterMode(display=False) as counter, torch.no_grad():
        model(model.example_input())
    assert cost.totals()["flops"] == counter.get_total_flops()


def test_anchors_find_the_clusters():
    centres = np.array([[8, 6], [10, 30], [40, 20], [50, 60], [120, 70], [150, 200]])
    sizes = centres.repeat(50, axis=0) * np.random.default_rng(0).uniform(0.95, 1.05, (300, 2))
    coder = AnchorCoder((16, 32))
    coder.fit(sizes)
    np.testing.assert_allclose(coder.anchors_wh.view(6, 2), centres, rtol=0.02)


def test_zero_logits_decode_to_the_anchor_on_its_cell():
    coder, maps = AnchorCoder((16, 32)), [torch.zeros(1, 18, 4, 6), torch.zeros(1, 18, 2, 3)]
    maps[0][0, 6 + 4 : 6 + 6, 1, 5] = 20  # the second anchor (23 x 27) at row 1, column 5
    boxes, scores = coder.decode(maps, coder.priors(maps))
    assert boxes[0, scores.argmax()].tolist() == [88 - 11.5, 24 - 13.5, 88 + 11.5, 24 + 13.5]


def test_the_loss_pulls_a_prediction_onto_each_label():
    coder = AnchorCoder((16, 32))
    maps = [torch.zeros(2, 21, size, size + 2, requires_grad=True) for size in (4, 2)]
    labels = torch.tensor([[0.0, 0, 12, 9], [60, 30, 96, 64]])
    targets = Targets(torch.tensor([0, 1]), torch.tensor([1, 0]), labels)
    optimizer = torch.optim.Adam(maps, 0.1)
    for _ in range(200):
        optimizer.zero_grad()
        detection_loss(coder, maps, targets).backward()
        optimizer.step()
    boxes, scores = coder.decode(maps, coder.priors(maps))
    for image in range(2):
        slot, class_id = divmod(int(scores[image].argmax()), 2)
        assert class_id == targets.class_ids[image]
        torch.testing.assert_close(boxes[image, slot], labels[image], atol=1.5, rtol=0)


def test_a_box_that_has_shrunk_to_a_point_has_a_finite_loss():
    maps = [torch.full((1, 18, size, size), -30.0, requires_grad=True) for size in (4, 2)]
    targets = Targets(torch.tensor([0]), torch.tensor([0]), torch.tensor([[30.0, 30, 50, 50]]))
    loss = detection_loss(AnchorCoder((16, 32)), maps, targets)
    assert all(value.isfinite().all() for value in (loss, *torch.autograd.grad(loss, maps)))


def test_a_batch_without_boxes_has_a_loss():
    model, none = new_model(width=0.25), torch.zeros(0, dtype=torch.long)
    loss = detection_loss(
        model.coder, model(torch.rand(2, 3, 64, 64)), Targets(none, none, torch.zeros(0, 4))
    )
    assert 0 < loss.item() < 1


def pretrained(path):
    spec = {"backbone": "mobilenet_v2", "pretrained": str(path)}
    return Detector(ModelCard(spec=spec, classes=["a"], image_size=64), load_pretrained=True).eval()


@torch.no_grad()
def test_pretrained_weights_see_the_input_that_they_expect(tmp_path):
    source = timm.create_model("mobilenetv2_100").eval()
    save_file(source.state_dict(), tmp_path / "weights.safetensors")
    backbone, images = pretrained(tmp_path / "weights.safetensors").backbone, torch.rand(1, 3, 64, 64)
    mean, std = (torch.tensor(source.pretrained_cfg[key])[:, None, None] for key in ("mean", "std"))
    expected = source.bn1(source.conv_stem((images - mean) / std))
    torch.testing.assert_close(backbone.to_middle[:2](images)[..., 1:, 1:], expected[..., 1:, 1:])
    assert torch.equal(backbone.to_last[-1][0].conv_pwl.weight, source.blocks[6][0].conv_pwl.weight)


def test_unreadable_pretrained_weights(tmp_path):
    with pytest.raises(InputError, match="could not load the weights"):
        pretrained(put(tmp_path / "weights.safetensors", "text"))
