import numpy as np
import pytest
import timm
import torch
from safetensors.torch import save_file
from torch.utils.flop_counter import FlopCounterMode

import slimlab
from slimlab import InputError
from slimlab.checkpoint.file import save_checkpoint
from slimlab.checkpoint.pretrained import new_detector
from slimlab.metrics.torch_cost import torch_cost
from slimlab.models.coders.anchors import AnchorCoder
from slimlab.models.families.tiny import ANCHORS_WH
from slimlab.models.spec import ModelCard, ModelSpec
from slimlab.models.weights import weights_file
from tests.helpers import lively_model, new_model, put


@pytest.mark.parametrize(
    ("name", "classes", "params"),
    [
        ("yolov4-tiny", 1, 5_874_116),
        ("yolov4-tiny-mobilenet-v2", 1, 2_600_068),
        ("yolov5s", 1, 7_255_094),
        ("yolo11n", 80, 2_624_080),
        ("yolo11s", 80, 9_458_752),
        ("yolo11l", 80, 25_372_160),
        ("yolov8m", 80, 25_902_640),
        ("retinanet-r50-ghm", 80, 37_968_692),
        ("yolov3-tiny", 80, 8_852_366),
        ("yolov3", 80, 61_949_149),
    ],
)
def test_published_sizes(name, classes, params):
    model = new_model([*map(str, range(classes))], name=name)
    cost = torch_cost(model)
    assert cost.params == params == sum(parameter.numel() for parameter in model.parameters())
    with FlopCounterMode(display=False) as counter, torch.no_grad():
        model(model.example_input())
    assert cost.totals()["flops"] == pytest.approx(counter.get_total_flops(), rel=0.001)


@pytest.mark.parametrize(
    "name", ["yolov4-tiny-3l", "yolov5s-flower", "yolo11n-repncspelan", "retinanet-r50-ghm"]
)
def test_nine_tenths_of_the_macs_can_be_pruned(name):
    found = slimlab.inspect(name, image_size=128)
    assert 0.9 < found.prunable_share < 1
    assert all("predictions" in why or "attention" in why for why in found.pinned.values())


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ({"name": "yolo11n", "spconv": True}, "no switch 'spconv'"),
        ({"name": "retinanet", "box_loss": "ciou"}, "smooth_l1 or ghm"),
        ({"name": "yolov5s", "pretrained": True}, "only for MobileNets and ResNets"),
        ({"name": "darknet"}, "slimlab import"),
    ],
    ids=str,
)
def test_a_switch_that_would_do_nothing_is_refused(spec, cause):
    with pytest.raises(InputError, match=cause):
        ModelSpec.parse(spec, "model")


@torch.no_grad()
def test_the_6x6_stem_is_focus():
    stem, images = new_model(name="yolov5s").backbone.stem.conv, torch.rand(1, 3, 32, 32)
    quarters = torch.nn.functional.pixel_unshuffle
    torch.testing.assert_close(
        stem(images), torch.conv2d(quarters(images, 2), quarters(stem.weight, 2), padding=1)
    )


def test_anchors_find_the_clusters():
    centres = np.array([[8, 6], [10, 30], [40, 20], [50, 60], [120, 70], [150, 200]])
    sizes = centres.repeat(50, axis=0) * np.random.default_rng(0).uniform(0.95, 1.05, (300, 2))
    coder = AnchorCoder((16, 32), ANCHORS_WH)
    coder.fit(sizes)
    np.testing.assert_allclose(coder.anchors_wh.view(6, 2), centres, rtol=0.02)


@pytest.mark.filterwarnings("error")
def test_fewer_box_sizes_than_anchors_are_each_repeated():
    coder = AnchorCoder((16, 32), ANCHORS_WH)
    coder.fit(np.array([[40, 30], [8, 6]], np.float32))
    np.testing.assert_allclose(coder.anchors_wh, [[[8, 6]] * 3, [[40, 30]] * 3], rtol=1e-5)


def test_zero_logits_decode_to_the_anchor_on_its_cell():
    coder, maps = AnchorCoder((16, 32), ANCHORS_WH), [torch.zeros(1, 18, 4, 6), torch.zeros(1, 18, 2, 3)]
    maps[0][0, 6 + 4 : 6 + 6, 1, 5] = 20  # the second anchor (23 x 27) at row 1, column 5
    boxes, scores = coder.decode(maps, coder.priors(maps))
    assert boxes[0, scores.argmax()].tolist() == [88 - 11.5, 24 - 13.5, 88 + 11.5, 24 + 13.5]


def pretrained(path, **spec):
    spec = (spec or {"backbone": "mobilenet_v2"}) | {"pretrained": str(path)}
    return new_detector(ModelCard(spec=spec, classes=["a", "b"], image_size=64))[0].eval()


@torch.no_grad()
def test_pretrained_weights_see_the_input_that_they_expect(tmp_path):
    source = timm.create_model("mobilenetv2_100").eval()
    save_file(source.state_dict(), tmp_path / "weights.safetensors")
    backbone, images = pretrained(tmp_path / "weights.safetensors").backbone, torch.rand(1, 3, 64, 64)
    mean, std = (torch.tensor(source.pretrained_cfg[key])[:, None, None] for key in ("mean", "std"))
    expected = source.bn1(source.conv_stem((images - mean) / std))
    torch.testing.assert_close(backbone.to_middle[:2](images)[..., 1:, 1:], expected[..., 1:, 1:])
    assert torch.equal(backbone.to_last[-1][0].conv_pwl.weight, source.blocks[6][0].conv_pwl.weight)


def test_a_checkpoint_gives_the_weights_that_match_but_no_class_head(tmp_path):
    save_checkpoint(source := lively_model(name="yolo11n"), tmp_path / "stock.safetensors")
    model = pretrained(tmp_path / "stock.safetensors", name="yolo11n", repncspelan="backbone")
    theirs = source.state_dict()
    taken = {name for name, own in model.state_dict().items() if name in theirs and own.equal(theirs[name])}
    assert {"backbone.stem.norm.weight", "neck.top_down.0.merge.norm.bias", "heads.boxes.0.2.bias"} < taken
    assert "heads.classes.0.2.bias" not in taken


def test_weights_are_found_in_a_folder(tmp_path):
    with pytest.raises(InputError, match=r"it has no resnet18\.a1_in1k\.safetensors"):
        weights_file(tmp_path, "resnet18")
    file = put(tmp_path / "resnet18.a1_in1k/model.safetensors", "")
    assert weights_file(tmp_path, "resnet18") == file


def test_unreadable_pretrained_weights(tmp_path):
    with pytest.raises(InputError, match="not a readable"):
        pretrained(put(tmp_path / "weights.safetensors", "text"))
    save_file({"other": torch.ones(2, 2)}, tmp_path / "weights.safetensors")
    with pytest.raises(InputError, match="could not load the weights"):
        pretrained(tmp_path / "weights.safetensors")
    with pytest.raises(InputError, match="none of its kernels"):
        pretrained(tmp_path / "weights.safetensors", name="yolo11n")
