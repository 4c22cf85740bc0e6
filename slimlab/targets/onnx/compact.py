"""Takes out of an ONNX file what no runtime needs. In a small INT8 model that is a fifth of its bytes."""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from slimlab.targets.onnx.graph import drop_unused_constants

MIN_TABULATED_BYTES = 1024
MAX_TABLE_LENGTH = 256  # what one byte can index
_DEFAULT_ATTRIBUTES = {"auto_pad": b"NOTSET", "dilations": [1, 1], "group": 1}


def compact(model: onnx.ModelProto) -> None:
    """Makes the model smaller in place. Its outputs stay exactly the same."""
    graph = model.graph
    graph.ClearField("value_info")
    _drop_defaults(graph)
    _tabulate(graph)
    _share_constants(graph)
    _shorten_names(graph)


def _drop_defaults(graph: onnx.GraphProto) -> None:
    biases = {tensor.name for tensor in graph.initializer if tensor.data_type == TensorProto.INT32}
    for node in graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in biases:
            del node.input[2:]  # the zero point of an int32 is always zero
        for attribute in list(node.attribute):
            if _DEFAULT_ATTRIBUTES.get(attribute.name) == helper.get_attribute_value(attribute):
                node.attribute.remove(attribute)


def _tabulate(graph: onnx.GraphProto) -> None:
    """Stores a float constant of few distinct values, as priors are, as a byte each and a table."""
    for tensor in list(graph.initializer):
        values = numpy_helper.to_array(tensor)
        if values.dtype != np.float32 or values.ndim != 2 or values.nbytes < MIN_TABULATED_BYTES:
            continue
        table, places = np.unique(values, return_inverse=True)
        if len(table) > MAX_TABLE_LENGTH:
            continue

        name = tensor.name
        codes = places.reshape(values.shape).astype(np.uint8)
        tensor.CopyFrom(numpy_helper.from_array(table, f"{name}/table"))
        graph.initializer.append(numpy_helper.from_array(codes, f"{name}/codes"))
        widen = helper.make_node("Cast", [f"{name}/codes"], [f"{name}/places"], to=TensorProto.INT32)
        look_up = helper.make_node("Gather", [f"{name}/table", f"{name}/places"], [name])
        graph.node.insert(0, widen)
        graph.node.insert(1, look_up)


def _share_constants(graph: onnx.GraphProto) -> None:
    """Of equal constants, only the first is kept."""
    first_with_content: dict[object, str] = {}
    replacements = {}
    for tensor in graph.initializer:
        content = (tensor.data_type, tuple(tensor.dims), numpy_helper.to_array(tensor).tobytes())
        replacements[tensor.name] = first_with_content.setdefault(content, tensor.name)
    for node in graph.node:
        node.input[:] = [replacements.get(name, name) for name in node.input]
    drop_unused_constants(graph)


def _shorten_names(graph: onnx.GraphProto) -> None:
    """Inputs and outputs keep their names, and so do convolutions, which `inspect` shows."""
    new_names = {value.name: value.name for value in (*graph.input, *graph.output)}
    new_names[""] = ""  # stands for an optional input that is left out

    def short(name: str) -> str:
        return new_names.setdefault(name, f"t{len(new_names)}")

    for tensor in graph.initializer:
        tensor.name = short(tensor.name)
    for index, node in enumerate(graph.node):
        node.input[:] = [short(name) for name in node.input]
        node.output[:] = [short(name) for name in node.output]
        if node.op_type != "Conv":
            node.name = f"n{index}"
