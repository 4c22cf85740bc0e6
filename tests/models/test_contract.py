"""Every model, through every transform, against its numerical twin."""

import copy

import numpy as np
import pytest
import torch

from slimlab.checkpoint.file import load_checkpoint, save_checkpoint
from slimlab.compression.coupling import prunable_groups, remove_channels
from slimlab.compression.selection import select_by_ratio
from slimlab.deploy import qdq
from slimlab.deploy.export import export_onnx
from slimlab.deploy.graph import PACKED, onnx_cost, read_onnx
from slimlab.deploy.in_onnxruntime import OnnxSession
from slimlab.deploy.runtimes import file_cost, runtime
from slimlab.metrics.torch_cost import torch_cost
from slimlab.models.fusion import fused
from slimlab.models.spec import BUILTIN_MODELS
from tests.helpers import lively_model

SPECS = {name: {"name": name} for name in BUILTIN_MODELS} | {"repconv": {"repconv": True, "width": 0.5}}
PIXELS = np.random.default_rng(1).integers(0, 256, (2, 64, 64, 3), np.uint8)
IMAGES = torch.from_numpy(PIXELS).permute(0, 3, 1, 2) / 255


@pytest.fixture(scope="module", params=SPECS)
def twins(request):
    """A pruned model, and the dense one with the same channels silenced."""
    masked = lively_model(**SPECS[request.param])
    pruned = copy.deepcopy(masked)
    groups = prunable_groups(pruned)
    rng = np.random.default_rng(0)
    removed = select_by_ratio({group.name: rng.random(group.size) for group in groups}, 0.4, 8)
    remove_channels(pruned, ((group, removed[group.name]) for group in groups))
    for group in prunable_groups(masked):
        for norm in group.norms:
            gone = norm.indices[torch.isin(norm.channels, torch.tensor(removed[group.name]))]
            norm.layer.weight.data[gone] = norm.layer.bias.data[gone] = 0
    return pruned, masked


@torch.no_grad()
def assert_same_maps(one, other):
    maps = one(IMAGES)
    assert (maps[0][0] - maps[0][1]).abs().max() > 0.01  # or the input would not matter
    torch.testing.assert_close(maps, other(IMAGES), atol=1e-3, rtol=1e-3)


def test_pruned_equals_masked(twins):
    pruned, masked = twins
    assert_same_maps(pruned, masked)
    assert torch_cost(pruned).params < 0.6 * torch_cost(masked).params
    assert all(group.size % 8 == 0 and group.size for group in prunable_groups(pruned))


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


def test_exported_equals_torch(twins, tmp_path, monkeypatch):
    model, path = fused(twins[0]), tmp_path / "model.onnx"
    export_onnx(model, path)
    with torch.no_grad():
        expected = model.detect(IMAGES[:1])
    for name in ("onnxruntime", "openvino"):
        boxes, scores = runtime(name).load(path, 1)(PIXELS[:1])
        np.testing.assert_allclose(boxes, expected[0], atol=0.2)
        np.testing.assert_allclose(scores, expected[1], atol=1e-3)
    assert file_cost(path).totals() == torch_cost(model).totals()

    # The rewritten stem and the compacting change no bit of the INT8 outputs.
    packed = qdq.to_qdq(read_onnx(path), list(PIXELS), True)
    monkeypatch.setattr(qdq, "pack_stem", lambda _: None)
    monkeypatch.setattr(qdq, "compact", lambda _: None)
    plain = qdq.to_qdq(read_onnx(path), list(PIXELS), True)
    outputs = [OnnxSession(graph.SerializeToString(), path)(PIXELS[:1]) for graph in (packed, plain)]
    np.testing.assert_array_equal(outputs[0][1], outputs[1][1])
    assert [PACKED.encode() in graph.SerializeToString() for graph in (packed, plain)] == [True, False]
    assert onnx_cost(packed).totals() == torch_cost(model).totals()
