import numpy as np
import onnx
import pytest

from slimlab.inference.runtimes import load_session
from slimlab.models.fusion import fused
from slimlab.targets.host.target import Host
from slimlab.targets.onnx.export import export_onnx
from slimlab.targets.onnx.graph import decoding_nodes, read_onnx
from slimlab.targets.options import ExportOptions
from tests.helpers import new_model, textured

WIDTH, HEIGHT = 2560, 64


@pytest.fixture(scope="module")
def wide_file(tmp_path_factory):
    """Its boxes reach past 2048 px, where FP16 has only even numbers."""
    path = tmp_path_factory.mktemp("half") / "fp32.onnx"
    options = ExportOptions(image_size=(WIDTH, HEIGHT), nms=True, dynamic_batch=True)
    export_onnx(fused(new_model(width=0.1)), path, options)
    return path


def test_convolutions_are_fp16_and_nothing_after_them_is(wide_file):
    half = read_onnx(Host().converter("onnxruntime").convert(wide_file, wide_file.parent, "fp16"))
    onnx.checker.check_model(half, full_check=True)
    graph = onnx.shape_inference.infer_shapes(half).graph
    types = {value.name: value.type.tensor_type.elem_type for value in (*graph.value_info, *graph.output)}
    types |= {tensor.name: tensor.data_type for tensor in graph.initializer}
    in_fp16 = {name for name, kind in types.items() if kind == onnx.TensorProto.FLOAT16}

    convs = [node for node in graph.node if node.op_type == "Conv"]
    assert all(in_fp16.issuperset(conv.input) for conv in convs)
    decoding = [node for node in graph.node if node.name in decoding_nodes(half)]
    assert [node.name for node in decoding if in_fp16.intersection(node.output)] == []
    readers = [node.op_type for node in decoding if in_fp16.intersection(node.input)]
    assert readers == ["Cast", "Cast"]  # one for each prediction level


@pytest.mark.parametrize("name", ["onnxruntime", "openvino"])
def test_far_coordinates_keep_their_fractions(name, wide_file):
    image = np.tile(textured(0)[:HEIGHT], (1, 1, WIDTH // 320, 1))
    half_file = Host().converter(name).convert(wide_file, wide_file.parent, "fp16")
    exact, _ = load_session(wide_file, name, 1)(image)
    boxes, _ = load_session(half_file, name, 1)(image)
    assert exact.max() > 2048
    np.testing.assert_allclose(boxes, exact, atol=0.05, rtol=0)
