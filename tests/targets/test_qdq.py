import numpy as np
import pytest
import torch

from slimlab.inference.sessions.onnxruntime import OnnxSession
from slimlab.models.fusion import fused
from slimlab.targets.onnx.export import export_onnx
from slimlab.targets.onnx.graph import read_onnx
from slimlab.targets.onnx.qdq import to_qdq
from tests.helpers import lively_model, textured


@pytest.mark.parametrize("activation", [torch.nn.ReLU(), torch.nn.Hardtanh(0, 0.5)], ids=["relu", "clip"])
def test_an_activation_still_clamps_when_its_output_is_joined_to_a_wider_one(activation, tmp_path):
    model, images = lively_model(width=0.25), np.stack([textured(seed)[:64, :64] for seed in range(4)])
    model.backbone.blocks[2].merge.act, model.neck.lateral.act = activation, torch.nn.Identity()
    export_onnx(fused(model), path := tmp_path / "model.onnx")
    graphs = read_onnx(path), to_qdq(read_onnx(path), [image.copy for image in images], True)
    exact, rounded = (OnnxSession(graph.SerializeToString(), path)(images[:1])[1] for graph in graphs)
    assert (exact - rounded).std() < 0.1 * exact.std()


def test_hard_swish_is_computed_in_integers_and_stays_right(tmp_path):
    model, images = lively_model(width=0.25), np.stack([textured(seed)[:64, :64] for seed in range(4)])
    for block in model.neck.children():
        block.act = torch.nn.Hardswish()
    export_onnx(fused(model), path := tmp_path / "model.onnx")
    graphs = read_onnx(path), to_qdq(read_onnx(path), [image.copy for image in images], True)
    assert ["HardSwish" in {node.op_type for node in one.graph.node} for one in graphs] == [True, False]
    exact, rounded = (OnnxSession(graph.SerializeToString(), path)(images[:1])[1] for graph in graphs)
    assert (exact - rounded).std() < 0.1 * exact.std()


def test_calibration_in_parts_keeps_the_range_of_every_image(tmp_path):
    export_onnx(fused(lively_model(width=0.1)), path := tmp_path / "model.onnx")
    loud, grey = (
        np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8),
        np.full((64, 64, 3), 9, np.uint8),
    )
    many, two = [loud.copy] + [grey.copy] * 70, [grey.copy, loud.copy]
    assert to_qdq(read_onnx(path), many, True) == to_qdq(read_onnx(path), two, True)
