"""Hard-swish in integers. ONNX Runtime has no INT8 kernel for it, and would go to float and back."""

import numpy as np
import onnx
from onnx import helper, numpy_helper

from slimlab.targets.onnx.graph import set_nodes

_CONSTANTS = {
    "swish/three": np.uint8(3),
    "swish/one": np.float32(1),
    "swish/zero": np.uint8(0),
    "swish/up_to_six": np.float32(6 / 255),
    "swish/up_to_one": np.float32(1 / 255),
}


def gate_in_integers(graph: onnx.GraphProto) -> None:
    """Rewrites each hard-swish of a QDQ graph whose input is quantized, in place."""
    quantized = {node.output[0] for node in graph.node if node.op_type == "DequantizeLinear"}
    nodes = []
    for node in graph.node:
        if node.op_type == "HardSwish" and node.input[0] in quantized:
            nodes += _hard_swish(node.input[0], node.output[0])
        else:
            nodes.append(node)
    set_nodes(graph, nodes)
    for name, value in _CONSTANTS.items():
        graph.initializer.append(numpy_helper.from_array(np.array(value), name))


def _hard_swish(x: str, y: str) -> list[onnx.NodeProto]:
    """y = x * clip(x + 3, 0, 6) / 6.

    x + 3 is rounded to bytes that end at 0 and 6, which clips it. Read as 0 to 1, they are the gate.
    """
    return [
        helper.make_node("DequantizeLinear", ["swish/three", "swish/one", "swish/zero"], [f"{y}/three"]),
        helper.make_node("Add", [x, f"{y}/three"], [f"{y}/sum"]),
        helper.make_node("QuantizeLinear", [f"{y}/sum", "swish/up_to_six", "swish/zero"], [f"{y}/bytes"]),
        helper.make_node("DequantizeLinear", [f"{y}/bytes", "swish/up_to_one", "swish/zero"], [f"{y}/gate"]),
        helper.make_node("Mul", [x, f"{y}/gate"], [y]),
    ]
