"""Checkpoints of format 1 have no graph. All expected values here come from the release that wrote them."""

import hashlib
import json
from pathlib import Path

import pytest
import torch

from slimlab import InputError
from slimlab.checkpoint.file import load_checkpoint, save_checkpoint
from slimlab.checkpoint.header import read_header, reading
from slimlab.checkpoint.migration import migrated_spec
from slimlab.models.detector import Detector
from slimlab.models.spec import ModelCard

STORED = Path(__file__).parents[1] / "stored"
RAMP = torch.linspace(0, 1, 3 * 64 * 64).view(1, 3, 64, 64)


# An imported cfg, pruned and with ReLU. A fused YOLO11 and a YOLOv5s with ReLU, both without a branch.
@pytest.mark.parametrize(
    ("family", "mean_box", "mean_scores"),
    [
        ("darknet", [-4.74, -12.44, 67.541, 76.714], [0.2491, 0.27516]),
        ("yolo11", [-49.203, -49.815, 113.608, 115.875], [0.47622, 0.51927]),
        ("yolov5", [23.945, 22.227, 39.87, 42.356], [0.24337, 0.23111]),
    ],
)
@torch.no_grad()
def test_it_gives_the_boxes_that_it_gave_and_is_saved_with_a_graph(family, mean_box, mean_scores, tmp_path):
    old = load_checkpoint(STORED / f"checkpoint-1-{family}.safetensors")
    save_checkpoint(old, tmp_path / "new.safetensors")
    assert read_header(tmp_path / "new.safetensors")[1].graph == old.graph
    for model in (old, load_checkpoint(tmp_path / "new.safetensors")):
        (boxes,), (scores,) = model.detect(RAMP)
        assert boxes.mean(0).tolist() == pytest.approx(mean_box, rel=1e-3)
        assert scores.mean(0).tolist() == pytest.approx(mean_scores, rel=1e-3)


@pytest.mark.parametrize(
    ("stored", "digest"),
    [
        ({"name": "yolov4-tiny-3l", "width": 0.25, "repconv": True}, "d5757e57b5d2"),
        ({"name": "yolov4-tiny-mobilenet-v2"}, "e13315990e4f"),
        ({"name": "yolov5s", "width": 0.25}, "b82fd0aa08cb"),
        ({"name": "yolov5s-flower", "width": 0.25}, "9f5c9631c1b0"),
        ({"name": "yolo11n", "width": 0.25}, "676be4324571"),
        ({"name": "yolo11l", "width": 0.25}, "0f1ee64e1559"),
        ({"name": "yolo11n-repncspelan", "width": 0.25}, "abd6f9e65a18"),
        ({"name": "yolov8m", "width": 0.25}, "f2176ac02815"),
        ({"name": "retinanet-r50-ghm", "width": 0.25, "backbone": "mobilenet_v3"}, "587e9ca0e090"),
        ({"name": "yolov3-tiny"}, "a07e3a258c32"),
    ],
    ids=lambda value: value["name"] if isinstance(value, dict) else "",
)
def test_each_family_has_the_tensors_that_it_had(stored, digest):
    model = Detector(ModelCard(spec=migrated_spec(stored), classes=["a", "b"], image_size=64))
    tensors = [[name, list(tensor.shape)] for name, tensor in model.state_dict().items()]
    assert hashlib.sha256(json.dumps(tensors).encode()).hexdigest().startswith(digest)


@pytest.mark.parametrize(
    ("layers", "cause"),
    [
        ([{"kind": "convolutional", "filters": 4096, "size": 5}] * 50, "limit of 500,000,000 weights"),
        ([{"kind": "convolutional"}] * 1001, "at most 1000"),
    ],
    ids=["weights", "layers"],
)
def test_stored_darknet_layers_keep_their_limits(layers, cause):
    with pytest.raises(InputError, match=cause), reading(Path("a.safetensors")):
        migrated_spec({"name": "darknet", "layers": layers})
