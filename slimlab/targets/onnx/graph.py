"""Reading an ONNX graph: its cost, and which of its nodes must keep full precision."""

import copy
import math
from collections.abc import Iterable
from pathlib import Path

import onnx
from google.protobuf.message import DecodeError

from slimlab.core.errors import InputError
from slimlab.metrics.cost import Cost, Layer

_WEIGHTED = ("Conv", "BatchNormalization", "Gemm", "MatMul")
_UNPACKING = ("DequantizeLinear", "Cast", "Transpose")
PACKED = "stands_for"  # in the metadata of a rewritten node, the layer that it computes


def read_onnx(path: Path) -> onnx.ModelProto:
    try:
        return onnx.load(path, format="protobuf")
    except (OSError, DecodeError, onnx.checker.ValidationError) as error:
        raise InputError(f"{path}: not a readable ONNX file: {error}") from None


def onnx_cost(model: onnx.ModelProto) -> Cost:
    """For one image. Weights that several nodes share are counted once."""
    shapes, stored = _shapes(model), {tensor.name: tensor.name for tensor in model.graph.initializer}
    layers, seen = [], set()
    for node in model.graph.node:
        if node.op_type in _UNPACKING and node.input[0] in stored:
            stored[node.output[0]] = stored[node.input[0]]
        weights = stored.get(node.input[1]) if node.op_type in _WEIGHTED else None
        if original := [entry.value for entry in node.metadata_props if entry.key == PACKED]:
            layers.append(Layer.model_validate_json(original[0]))
        elif weights or node.op_type in ("MaxPool", "Resize"):
            sizes = [
                math.prod(shapes[stored[name]]) for name in node.input[1:3] if weights and name in stored
            ]
            output_shape = shapes.get(node.output[0], [])
            width = output_shape[1 if node.op_type == "Conv" else -1] if output_shape else 1
            multiplies = weights and node.op_type != "BatchNormalization"
            layers.append(
                Layer(
                    name=node.name,
                    kind=node.op_type,
                    input_shape=shapes.get(node.input[0], []),
                    output_shape=output_shape,
                    params=sum(sizes) * (weights not in seen),
                    macs=sizes[0] * math.prod(output_shape) // max(1, width) if multiplies else 0,
                )
            )
            seen.add(weights)
    return Cost(layers=layers)


def _shapes(model: onnx.ModelProto) -> dict[str, list[int]]:
    if any(dim.dim_param for value in model.graph.input for dim in value.type.tensor_type.shape.dim):
        model = copy.deepcopy(model)
        model.graph.ClearField("value_info")
        model.graph.input[0].type.tensor_type.shape.dim[0].dim_value = 1
    graph = onnx.shape_inference.infer_shapes(model, data_prop=True).graph
    shapes = {tensor.name: list(tensor.dims) for tensor in graph.initializer}
    for value in (*graph.input, *graph.value_info, *graph.output):
        shapes[value.name] = [dim.dim_value for dim in value.type.tensor_type.shape.dim]
    return shapes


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
