"""Reading an ONNX graph, finding its parts, and the small edits that several rewrites need."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import onnx
from google.protobuf.message import DecodeError

from slimlab.core.errors import InputError


def read_onnx(path: Path) -> onnx.ModelProto:
    """The whole model, with its weights."""
    try:
        return onnx.load(path, format="protobuf")
    except (OSError, DecodeError, onnx.checker.ValidationError) as error:
        raise InputError(f"{path}: not a readable ONNX file: {error}") from None


def readers_of(model: onnx.ModelProto, name: str) -> list[onnx.NodeProto]:
    """The nodes that read a tensor's values, and not only its shape."""
    return [node for node in model.graph.node if name in node.input and node.op_type != "Shape"]


def decoding_nodes(model: onnx.ModelProto) -> list[str]:
    """Nodes after the last convolutions. Pixel coordinates and scores would not survive a shared scale."""
    return [node.name for node in _feeding_no_conv(model) if node.op_type != "Conv"]


def prediction_and_decoding_nodes(model: onnx.ModelProto) -> list[str]:
    """The last convolutions, and the nodes after them."""
    return [node.name for node in _feeding_no_conv(model)]


def _feeding_no_conv(model: onnx.ModelProto) -> Iterator[onnx.NodeProto]:
    tensors_before_a_conv: set[str] = set()
    for node in reversed(model.graph.node):
        feeds_a_conv = not tensors_before_a_conv.isdisjoint(node.output)
        if feeds_a_conv or node.op_type == "Conv":
            tensors_before_a_conv.update(node.input)
        if not feeds_a_conv:
            yield node


def set_nodes(graph: onnx.GraphProto, nodes: Sequence[onnx.NodeProto]) -> None:
    """Replaces all of a graph's nodes with copies of these."""
    graph.ClearField("node")
    graph.node.extend(nodes)


def drop_unused_constants(graph: onnx.GraphProto) -> None:
    """Removes the initializers that no node reads."""
    used = {name for node in graph.node for name in node.input}
    for index in reversed(range(len(graph.initializer))):
        if graph.initializer[index].name not in used:
            del graph.initializer[index]
