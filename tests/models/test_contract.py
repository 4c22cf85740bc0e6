"""Every model, through every transform, against its numerical twin."""

import copy
from functools import partial

import numpy as np
import pytest
import torch

from slimlab.checkpoint.file import load_checkpoint, save_checkpoint
from slimlab.compression.coupling import prunable_groups
from slimlab.compression.selection import select_by_ratio
from slimlab.compression.surgery import remove_channels
from slimlab.inference.runtimes import load_session
from slimlab.inference.sessions.onnxruntime import OnnxSession
from slimlab.metrics.torch_cost import torch_cost
from slimlab.models.fusion import fused
from slimlab.models.spec import BUILTIN_MODELS, ModelSpec
from slimlab.targets.file_cost import file_cost
from slimlab.targets.host.target import Host
from slimlab.targets.onnx import qdq
from slimlab.targets.onnx.cost import PACKED, onnx_cost
from slimlab.targets.onnx.export import export_onnx
from slimlab.targets.onnx.graph import read_onnx
from tests.helpers import OWN_MODEL, lively_model

# One of each structure. The others differ from these only in widths and repeats.
SPECS = {
    "yolov4-tiny-3l": {"name": "yolov4-tiny-3l", "width": 0.5, "repconv": True},
    **{f"mobilenet-v{n}": {"name": f"yolov4-tiny-mobilenet-v{n}"} for n in "123"},
    "yolov5s": {"name": "yolov5s", "width": 0.5},
    "yolov5s-flower": {"name": "yolov5s-flower", "width": 0.5},
    "yolo11n": {"name": "yolo11n"},
    "yolo11n-repncspelan": {"name": "yolo11n-repncspelan"},
    "retinanet": {"name": "retinanet-r50-ghm", "width": 0.25},
    "yolov3-tiny": {"name": "yolov3-tiny"},
    "own": {"factory": OWN_MODEL},
}
PIXELS = np.random.default_rng(1).integers(0, 256, (2, 64, 64, 3), np.uint8)
IMAGES = torch.from_numpy(PIXELS).permute(0, 3, 1, 2) / 255


def pruned_and_masked(spec):
    """A pruned model, and the dense one with the same channels silenced."""
    masked = lively_model(**spec)
    pruned = copy.deepcopy(masked)
    groups = prunable_groups(pruned)
    rng = np.random.default_rng(0)
    removed = select_by_ratio({group.name: rng.random(group.size) for group in groups}, 0.4, 8)
    remove_channels(pruned, [(group, removed[group.name]) for group in groups])
    for group in prunable_groups(masked):
        for member in group.scalers:
            for part in member.layer.parameters():
                part.data[member.indices_of(removed[group.name])] = 0
    return pruned, masked


@pytest.fixture(scope="module", params=SPECS)
def twins(request):
    return pruned_and_masked(SPECS[request.param])


@torch.no_grad()
def assert_same_maps(one, other):
    maps = one(IMAGES)
    assert (maps[0][0] - maps[0][1]).abs().max() > 0.01  # or the input would not matter
    torch.testing.assert_close(maps, other(IMAGES), atol=2e-3, rtol=2e-3)


def test_the_contract_covers_each_family_that_can_be_pruned():
    families = {
        spec.family for name in BUILTIN_MODELS if not (spec := ModelSpec(name=name)).is_comparison_only
    }
    assert families - {ModelSpec(**spec).family for spec in SPECS.values()} == {"yolov8"}  # YOLO11's blocks


def test_pruned_equals_masked(twins):
    pruned, masked = twins
    assert_same_maps(pruned, masked)
    assert torch_cost(pruned).params < 0.7 * torch_cost(masked).params
    assert all(group.size % 8 == 0 and group.size for group in prunable_groups(pruned))


@pytest.mark.parametrize("name", ["yolov8n", "yolov4"])
def test_pruned_equals_masked_in_the_other_structures(name):
    assert_same_maps(*pruned_and_masked({"name": name}))


def test_fused_equals_unfused(twins):
    result = fused(twins[0])
    assert_same_maps(result, twins[0])
    assert not any(isinstance(layer, torch.nn.BatchNorm2d) for layer in result.modules())


@pytest.mark.parametrize("transform", [copy.deepcopy, fused])
def test_reloaded_equals_saved(twins, transform, tmp_path):
    saved = transform(twins[0])
    save_checkpoint(saved, tmp_path / "model.safetensors")
    loaded = load_checkpoint(tmp_path / "model.safetensors")
    assert_same_maps(loaded, saved)
    assert loaded.card == saved.card


def assert_same_detections(model, path, runtime_name):
    with torch.no_grad():
        expected = model.detect(IMAGES[:1])
    boxes, scores = load_session(path, runtime_name, 1)(PIXELS[:1])
    np.testing.assert_allclose(boxes, expected[0], atol=0.3, rtol=2e-3)
    np.testing.assert_allclose(scores, expected[1], atol=2e-3)


def test_exported_equals_torch(twins, tmp_path, monkeypatch):
    model, path = fused(twins[0]), tmp_path / "model.onnx"
    export_onnx(model, path)
    for name in ("onnxruntime", "openvino", "ncnn"):
        assert_same_detections(model, Host().converter(name).convert(path, tmp_path, "fp32"), name)
    assert file_cost(path).totals() == torch_cost(model).totals()
    assert file_cost(tmp_path / "fp32.ncnn.param").macs == pytest.approx(torch_cost(model).macs, rel=0.01)

    # The rewritten stem and the compacting change no bit of the INT8 outputs.
    images = [partial(np.copy, image) for image in PIXELS]
    packed = qdq.to_qdq(read_onnx(path), images, True)
    monkeypatch.setattr(qdq, "pack_stem", lambda _: None)
    monkeypatch.setattr(qdq, "compact", lambda _: None)
    plain = qdq.to_qdq(read_onnx(path), images, True)
    outputs = [OnnxSession(graph.SerializeToString(), path)(PIXELS[:1]) for graph in (packed, plain)]
    for ours, theirs in zip(*outputs, strict=True):  # the boxes, then the scores
        np.testing.assert_array_equal(ours, theirs)
    assert [PACKED.encode() in graph.SerializeToString() for graph in (packed, plain)] == [True, False]
    assert onnx_cost(packed).totals() == torch_cost(model).totals()


@pytest.mark.parametrize("spec", [{"name": "ssd"}, {"name": "faster-rcnn", "backbone": "resnet18"}], ids=str)
def test_a_comparison_model_is_reloaded_fused_and_exported(spec, tmp_path):
    save_checkpoint(model := lively_model(**spec), tmp_path / "model.safetensors")
    export_onnx(loaded := fused(load_checkpoint(tmp_path / "model.safetensors")), tmp_path / "model.onnx")
    assert_same_detections(model, tmp_path / "model.onnx", "onnxruntime")
    assert file_cost(tmp_path / "model.onnx").macs == torch_cost(loaded).macs
