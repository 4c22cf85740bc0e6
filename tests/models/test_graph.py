import subprocess
import sys

import pytest
import torch

from slimlab import InputError
from slimlab.checkpoint.file import load_checkpoint, save_checkpoint
from slimlab.models.blocks.kinds import BLOCKS, BlockKind
from slimlab.models.families import graph_of
from slimlab.models.fusion import fused
from slimlab.models.graph.nodes import Shape
from slimlab.models.rewiring import with_graph
from slimlab.models.spec import ModelSpec
from slimlab.targets.onnx.export import export_onnx
from tests.helpers import lively_model, new_model
from tests.models.test_contract import IMAGES, assert_same_detections, assert_same_maps, pruned_and_masked

ATTENTION = "backbone.stages.3.3"


def reloaded(model, folder):
    save_checkpoint(model, folder / "model.safetensors")
    return load_checkpoint(folder / "model.safetensors")


def test_a_stored_graph_is_edited_saved_reloaded_and_exported(tmp_path):
    stored = reloaded(lively_model(name="yolo11n", width=0.25), tmp_path)
    block = stored.graph.node("neck.top_down.0")
    plain_conv = block.model_copy(update={"kind": "conv", "arguments": {"kernel": 3}})
    edited = with_graph(stored, stored.graph.without(ATTENTION).replacing(plain_conv))

    model = reloaded(edited, tmp_path)
    assert_same_maps(model, edited)
    before = stored.state_dict()
    after = model.state_dict()
    assert not any(name.startswith(ATTENTION) for name in after)
    assert after["neck.top_down.0.conv.weight"].shape == (32, 96, 3, 3)
    assert all(after[name].equal(before[name]) for name in after if not name.startswith("neck.top_down.0."))

    export_onnx(fused(model), tmp_path / "model.onnx")
    assert_same_detections(model, tmp_path / "model.onnx", "onnxruntime")
    assert b"pyramid_pool" not in (tmp_path / "model.onnx").read_bytes()  # the graph stays in the checkpoint


@torch.no_grad()
def test_a_dropped_layer_is_bypassed():
    model = lively_model(name="yolo11n", width=0.25)
    dropped = with_graph(model, model.graph.without(ATTENTION))
    assert not torch.allclose(dropped(IMAGES)[2], model(IMAGES)[2])
    model.set_submodule(ATTENTION, torch.nn.Identity())
    assert_same_maps(dropped, model)


def test_unchanged_blocks_keep_their_pruned_widths(tmp_path):
    pruned, _ = pruned_and_masked({"width": 0.25})
    assert_same_maps(reloaded(with_graph(pruned, pruned.graph), tmp_path), pruned)
    fresh = pruned.graph.node("neck.fine").model_copy(update={"arguments": {"kernel": 1}})
    with pytest.raises(ValueError, match="do not fit the pruned ones"):
        with_graph(pruned, pruned.graph.replacing(fresh))


def test_a_new_kind_of_block_is_one_function_and_one_entry(tmp_path, monkeypatch):
    def dilated(slot, dilation: int):
        return torch.nn.Conv2d(slot.in_channels, slot.out_channels, 3, padding=dilation, dilation=dilation)

    monkeypatch.setitem(BLOCKS, "dilated", BlockKind(dilated))
    model = new_model(width=0.1)
    node = model.graph.node("neck.coarse").model_copy(
        update={"kind": "dilated", "arguments": {"dilation": 2}}
    )
    assert reloaded(with_graph(model, model.graph.replacing(node)), tmp_path).neck.coarse.dilation == (2, 2)


@pytest.mark.parametrize(
    "spec",
    [
        {"name": "yolov4-tiny-3l", "width": 0.25},
        {"name": "yolov5s-flower", "width": 0.25},
        {"name": "yolo11n-repncspelan", "width": 0.25},
        {"name": "retinanet", "width": 0.25, "backbone": "mobilenet_v3"},
        {"name": "yolov3-tiny"},
    ],
    ids=lambda spec: spec["name"],
)
@torch.no_grad()
def test_each_node_gives_the_shapes_that_it_declares(spec):
    model = new_model(**spec).eval()
    given = []

    def record(_block, _inputs, result):
        maps = [result] if torch.is_tensor(result) else result
        given.append([Shape(channels=raw.shape[1], stride=128 // raw.shape[2]) for raw in maps])

    for name in {node.module_name for node in model.graph.nodes}:
        model.get_submodule(name).register_forward_hook(record)
    model(torch.rand(1, 3, 128, 128))
    assert given == [node.outputs for node in model.graph.nodes]


def test_relu_that_is_swapped_in_is_stored_in_the_graph(tmp_path):
    model = lively_model(name="yolov5s", width=0.1)
    model.use_relu()
    assert model.graph == graph_of(ModelSpec(name="yolov5s", width=0.1, relu=True))
    assert_same_maps(reloaded(model, tmp_path), model)


def test_other_switches_replace_the_graph_that_a_specification_carries():
    carried = new_model(width=0.25).card.spec
    assert graph_of(carried.with_switches(width=0.1)) == graph_of(ModelSpec(width=0.1))


def test_a_graph_is_neither_taken_from_a_recipe_nor_dumped():
    spec = new_model(width=0.1).card.spec
    assert spec.model_dump(exclude_defaults=True) == {"width": 0.1}
    with pytest.raises(InputError, match="graph"):
        ModelSpec.parse({"graph": spec.graph.model_dump()}, "model")


def test_graphs_are_made_without_torch():
    script = "import sys, slimlab.checkpoint.migration; sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
