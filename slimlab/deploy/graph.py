"""Reading an ONNX graph: its cost, and which of its nodes must keep full precision."""

import math
from collections.abc import Iterable
from pathlib import Path

import onnx
from google.protobuf.message import DecodeError

from slimlab.core.cost import Cost, Layer
from slimlab.core.errors import InputError

_LISTED = ("Conv", "BatchNormalization", "MaxPool", "Resize")
PACKED = "stands_for"  # in the metadata of a rewritten node, the layer that it computes


def read_onnx(path: Path) -> onnx.ModelProto:
    try:
        return onnx.load(path, format="protobuf")
    except (OSError, DecodeError, onnx.checker.ValidationError) as error:
        raise InputError(f"{path}: not a readable ONNX file: {error}") from None


def onnx_cost(model: onnx.ModelProto) -> Cost:
    graph = onnx.shape_inference.infer_shapes(model).graph
    shapes = {tensor.name: list(tensor.dims) for tensor in graph.initializer}
    for value in (*graph.input, *graph.value_info, *graph.output):
        shapes[value.name] = [dim.dim_value for dim in value.type.tensor_type.shape.dim]
    layers = []
    for node in graph.node:
        if original := [entry.value for entry in node.metadata_props if entry.key == PACKED]:
            layers.append(Layer.model_validate_json(original[0]))
        elif node.op_type in _LISTED:
            learned = node.input[1:3] if node.op_type in ("Conv", "BatchNormalization") else []
            sizes = [math.prod(shapes[name]) for name in learned if name]
            output_shape = shapes[node.output[0]]
            layers.append(
                Layer(
                    name=node.name,
                    kind=node.op_type,
                    input_shape=shapes[node.input[0]],
                    output_shape=output_shape,
                    params=sum(sizes),
                    macs=sizes[0] * math.prod(output_shape[2:]) if node.op_type == "Conv" else 0,
                )
            )
    return Cost(layers=layers)


def decoding_nodes(model: onnx.ModelProto) -> list[str]:
    """Nodes after the last convolutions. Pixel coordinates and scores would not survive a shared scale."""
    return [node.name for node in _feeding_no_conv(model) if node.op_type != "Conv"]


def prediction_and_decoding_nodes(model: onnx.ModelProto) -> list[str]:
    return [node.name for node in _feeding_no_conv(model)]


def _feeding_no_conv(model: onnx.ModelProto) -> Iterable[onnx.NodeProto]:
    feeds_conv: set[str] = set()
    for node in reversed(model.graph.node):
        upstream = not feeds_conv.isdisjoint(node.output)
        if upstream or node.op_type == "Conv":
            feeds_conv.update(node.input)
        if not upstream:
            yield node
