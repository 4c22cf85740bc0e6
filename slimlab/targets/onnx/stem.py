"""The start of a QDQ graph. Left as it is, it takes a third of a small model's time."""

from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from slimlab.inference.metadata import INPUT_NAME
from slimlab.targets.onnx.graph import PACKED, onnx_cost

_TO_NCHW, _TO_NHWC = [0, 3, 1, 2], [0, 2, 3, 1]
LANES = 4  # ONNX Runtime's direct kernel needs a multiple of this many input channels
PIXELS = 4  # the fewest whose RGB bytes fill whole lanes


def pixel_nodes(model: onnx.ModelProto) -> list[onnx.NodeProto]:
    """The nodes that turn the input's bytes into floats, channels first."""
    nodes, name = list[onnx.NodeProto](), INPUT_NAME
    for node in model.graph.node:
        if name in node.input and node.op_type in {"Transpose", "Cast", "Mul"} - {n.op_type for n in nodes}:
            nodes.append(node)
            name = node.output[0]
    return nodes


def take_floats(model: onnx.ModelProto) -> None:
    """Makes the input float32 from 0 to 255, channels first."""
    nodes, tensor = pixel_nodes(model), model.graph.input[0].type.tensor_type
    for node in nodes[:2]:
        model.graph.node.remove(node)
    for reader in _readers(model, nodes[1].output[0]):
        reader.input[:] = [INPUT_NAME if name == nodes[1].output[0] else name for name in reader.input]
    sides = [dim.dim_value for dim in tensor.shape.dim]
    tensor.elem_type = onnx.TensorProto.FLOAT
    for dim, axis in zip(tensor.shape.dim, _TO_NCHW, strict=True):
        dim.dim_value = sides[axis]


def feed_pixels(model: onnx.ModelProto) -> bool:
    """Drops the way from bytes to floats and back to the same bytes. Returns whether it found one."""
    nodes = pixel_nodes(model)
    quantize, *others = _readers(model, nodes[-1].output[0])
    if others or quantize.op_type != "QuantizeLinear":
        return False
    for node in nodes:
        model.graph.node.remove(node)
    quantize.CopyFrom(helper.make_node("Transpose", [INPUT_NAME], quantize.output, perm=_TO_NCHW))
    return True


def pack_stem(model: onnx.ModelProto) -> None:
    """Rewrites the first convolution so that it reads each image row as runs of `LANES` bytes.

    One step then covers `PIXELS` pixels, and gives all their outputs side by side. Both are the same bytes
    in another shape, so nothing is copied and the result is exact. Other first layers are left alone.
    """
    (transpose,) = _readers(model, INPUT_NAME)
    (dequantize,) = _readers(model, transpose.output[0])
    conv, *others = _readers(model, dequantize.output[0])
    if others or conv.op_type != "Conv":
        return
    (quantize, *others), geometry = _readers(model, conv.output[0]), _attributes(conv)
    stride, (top, left, bottom, _) = geometry["strides"][1], geometry["pads"]
    if others or quantize.op_type != "QuantizeLinear" or PIXELS % stride or max(geometry["dilations"]) > 1:
        return

    layer = next(layer for layer in onnx_cost(model).layers if layer.name == conv.name)
    (_, _, height, width), (_, channels, out_height, out_width) = layer.input_shape, layer.output_shape
    if out_width * stride != width:  # as without padding
        return
    copies, before = PIXELS // stride, -(-3 * left // LANES)
    tensors = {tensor.name: tensor for tensor in model.graph.initializer}
    constants = [name for node in model.graph.node if node.output[0] in conv.input[1:] for name in node.input]
    for name in constants:
        values = numpy_helper.to_array(tensors[name])
        if values.ndim == 4:
            values = _packed(values, stride, before * LANES - 3 * left)
            runs = values.shape[3]
        elif values.size == channels:
            values = np.tile(values, copies)
        tensors[name].CopyFrom(numpy_helper.from_array(values, name))

    step = 3 * PIXELS // LANES
    geometry = {
        "strides": [geometry["strides"][0], step],
        "pads": [top, before, bottom, runs - before - step],
    }
    conv.CopyFrom(helper.make_node("Conv", conv.input, conv.output, conv.name, **geometry))
    helper.set_metadata_props(conv, {PACKED: layer.model_dump_json()})

    def reshape(source: str, target: str, shape: list[int]) -> onnx.NodeProto:
        model.graph.initializer.append(numpy_helper.from_array(np.array(shape), f"{target}_shape"))
        return helper.make_node("Reshape", [source, f"{target}_shape"], [target])

    transpose.input[0], output, quantize.output[0] = "runs", quantize.output[0], "packed"
    unpacking = [
        helper.make_node("Transpose", ["packed"], ["packed_last"], perm=_TO_NHWC),
        reshape("packed_last", "unpacked", [0, out_height, out_width, channels]),
        helper.make_node("Transpose", ["unpacked"], [output], perm=_TO_NCHW),
    ]
    nodes = [reshape(INPUT_NAME, "runs", [0, height, 3 * width // LANES, LANES]), *model.graph.node]
    after = nodes.index(quantize) + 1
    model.graph.ClearField("node")
    model.graph.node.extend([*nodes[:after], *unpacking, *nodes[after:]])
    model.graph.ClearField("value_info")


def _packed(kernels: np.ndarray, stride: int, first_byte: int) -> np.ndarray:
    """(C, 3, rows, columns) to (C * PIXELS / stride, LANES, rows, runs), each copy moved along the row."""
    channels, _, rows, _ = kernels.shape
    line = kernels.transpose(0, 2, 3, 1).reshape(channels, rows, -1)
    starts = range(first_byte, first_byte + 3 * PIXELS, 3 * stride)
    runs = -(-(starts[-1] + line.shape[2]) // LANES)
    packed = np.zeros((len(starts), channels, rows, runs * LANES), kernels.dtype)
    for copy, start in zip(packed, starts, strict=True):
        copy[..., start : start + line.shape[2]] = line
    return packed.reshape(-1, rows, runs, LANES).transpose(0, 3, 1, 2)


def _readers(model: onnx.ModelProto, name: str) -> list[onnx.NodeProto]:
    return [node for node in model.graph.node if name in node.input and node.op_type != "Shape"]


def _attributes(node: onnx.NodeProto) -> dict[str, Any]:
    defaults = {"strides": [1, 1], "pads": [0] * 4, "dilations": [1, 1]}
    return defaults | {attribute.name: list(attribute.ints) for attribute in node.attribute}
