"""Takes out of an ONNX file what no runtime needs. In a small INT8 model that is a fifth of its bytes."""

import numpy as np
import onnx
from onnx import helper, numpy_helper

MIN_TABLE_BYTES = 1024
_DEFAULTS = {"auto_pad": b"NOTSET", "dilations": [1, 1], "group": 1}


def compact(model: onnx.ModelProto) -> None:
    graph = model.graph
    graph.ClearField("value_info")
    _drop_defaults(graph)
    _tabulate(graph)
    _share_constants(graph)
    _shorten_names(graph)


def _drop_defaults(graph: onnx.GraphProto) -> None:
    biases = {tensor.name for tensor in graph.initializer if tensor.data_type == onnx.TensorProto.INT32}
    for node in graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in biases:
            del node.input[2:]  # the zero point of an int32 is always zero
        for attribute in list(node.attribute):
            if _DEFAULTS.get(attribute.name) == helper.get_attribute_value(attribute):
                node.attribute.remove(attribute)


def _tabulate(graph: onnx.GraphProto) -> None:
    """Stores a float constant of few distinct values, as priors are, as a byte each and a table."""
    for tensor in list(graph.initializer):
        values, name = numpy_helper.to_array(tensor), tensor.name
        if values.dtype != np.float32 or values.ndim != 2 or values.nbytes < MIN_TABLE_BYTES:
            continue
        table, places = np.unique(values, return_inverse=True)
        if len(table) <= 256:
            tensor.CopyFrom(numpy_helper.from_array(table, f"{name}/table"))
            codes = places.reshape(values.shape).astype(np.uint8)
            graph.initializer.append(numpy_helper.from_array(codes, f"{name}/codes"))
            graph.node.insert(0, helper.make_node("Gather", [f"{name}/table", f"{name}/places"], [name]))
            widen = helper.make_node("Cast", [f"{name}/codes"], [f"{name}/places"], to=onnx.TensorProto.INT32)
            graph.node.insert(0, widen)


def _share_constants(graph: onnx.GraphProto) -> None:
    first: dict[object, str] = {}
    same = {}
    for tensor in graph.initializer:
        content = tensor.data_type, tuple(tensor.dims), numpy_helper.to_array(tensor).tobytes()
        same[tensor.name] = first.setdefault(content, tensor.name)
    for node in graph.node:
        node.input[:] = [same.get(name, name) for name in node.input]
    drop_unused_constants(graph)


def drop_unused_constants(graph: onnx.GraphProto) -> None:
    used = {name for node in graph.node for name in node.input}
    for index in reversed(range(len(graph.initializer))):
        if graph.initializer[index].name not in used:
            del graph.initializer[index]


def _shorten_names(graph: onnx.GraphProto) -> None:
    """Convolutions keep theirs, which `inspect` shows."""
    names = {value.name: value.name for value in (*graph.input, *graph.output)} | {"": ""}

    def short(name: str) -> str:
        return names.setdefault(name, f"t{len(names)}")

    for tensor in graph.initializer:
        tensor.name = short(tensor.name)
    for index, node in enumerate(graph.node):
        node.input[:], node.output[:] = [*map(short, node.input)], [*map(short, node.output)]
        if node.op_type != "Conv":
            node.name = f"n{index}"
