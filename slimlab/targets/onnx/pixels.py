"""The first nodes of an exported graph, which turn uint8 (N, H, W, 3) into floats (N, 3, H, W)."""

import onnx
from onnx import helper

from slimlab.inference.metadata import INPUT_NAME
from slimlab.targets.onnx.graph import readers_of

TO_NCHW = [0, 3, 1, 2]
TO_NHWC = [0, 2, 3, 1]


def pixel_nodes(model: onnx.ModelProto) -> list[onnx.NodeProto]:
    """In order: a Transpose and a Cast, and then the Mul by 1 / 255 unless onnxsim has folded it."""
    kinds_left = {"Transpose", "Cast", "Mul"}
    nodes = []
    tensor = INPUT_NAME
    for node in model.graph.node:
        if tensor in node.input and node.op_type in kinds_left:
            kinds_left.remove(node.op_type)
            nodes.append(node)
            tensor = node.output[0]
    return nodes


def take_floats(model: onnx.ModelProto) -> None:
    """Makes the input float32 from 0 to 255, channels first."""
    transpose_and_cast = pixel_nodes(model)[:2]
    floats = transpose_and_cast[-1].output[0]
    for node in transpose_and_cast:
        model.graph.node.remove(node)
    for reader in readers_of(model, floats):
        reader.input[:] = [INPUT_NAME if name == floats else name for name in reader.input]

    input_type = model.graph.input[0].type.tensor_type
    input_type.elem_type = onnx.TensorProto.FLOAT
    nhwc_shape = [dim.dim_value for dim in input_type.shape.dim]
    for dim, axis in zip(input_type.shape.dim, TO_NCHW, strict=True):
        dim.dim_value = nhwc_shape[axis]


def feed_pixels(model: onnx.ModelProto) -> bool:
    """Drops a QDQ graph's way from bytes to floats and back to the same bytes. Returns whether it had one."""
    nodes = pixel_nodes(model)
    quantize, *other_readers = readers_of(model, nodes[-1].output[0])
    if other_readers or quantize.op_type != "QuantizeLinear":
        return False
    for node in nodes:
        model.graph.node.remove(node)
    quantize.CopyFrom(helper.make_node("Transpose", [INPUT_NAME], quantize.output, perm=TO_NCHW))
    return True
