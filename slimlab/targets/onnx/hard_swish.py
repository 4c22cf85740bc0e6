"""Hard-swish in integers. ONNX Runtime has no INT8 kernel for it, and would go to float and back."""

import numpy as np
import onnx
from onnx import helper, numpy_helper

_CONSTANTS = {
    "swish/three": np.uint8(3),
    "swish/one": np.float32(1),
    "swish/zero": np.uint8(0),
    "swish/up_to_six": np.float32(6 / 255),
    "swish/up_to_one": np.float32(1 / 255),
}


def gate_in_integers(graph: onnx.GraphProto) -> None:
    """In a QDQ graph, x + 3 is rounded to bytes that end at 0 and 6. Read as 0 to 1, they are the gate."""
    quantized = {node.output[0] for node in graph.node if node.op_type == "DequantizeLinear"}
    nodes = []
    for node in graph.node:
        if node.op_type != "HardSwish" or node.input[0] not in quantized:
            nodes.append(node)
            continue
        (x,), (y,) = node.input, node.output
        nodes += [
            helper.make_node("DequantizeLinear", ["swish/three", "swish/one", "swish/zero"], [f"{y}/three"]),
            helper.make_node("Add", [x, f"{y}/three"], [f"{y}/sum"]),
            helper.make_node("QuantizeLinear", [f"{y}/sum", "swish/up_to_six", "swish/zero"], [f"{y}/bytes"]),
            helper.make_node(
                "DequantizeLinear", [f"{y}/bytes", "swish/up_to_one", "swish/zero"], [f"{y}/gate"]
            ),
            helper.make_node("Mul", [x, f"{y}/gate"], [y]),
        ]
    graph.ClearField("node")
    graph.node.extend(nodes)
    graph.initializer.extend(
        numpy_helper.from_array(np.array(value), name) for name, value in _CONSTANTS.items()
    )
