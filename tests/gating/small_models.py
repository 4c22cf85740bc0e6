"""Valid ONNX files that slimlab did not write."""

import numpy as np
from onnx import TensorProto, helper, numpy_helper


def one_convolution(channels=1):
    weights = numpy_helper.from_array(np.ones((channels, 1, 1, 1), np.float32), "w")
    image = helper.make_tensor_value_info("x", TensorProto.FLOAT, [1, 1, 2, 2])
    result = helper.make_tensor_value_info("y", TensorProto.FLOAT, None)
    graph = helper.make_graph(
        [helper.make_node("Conv", ["x", "w"], ["y"])], "g", [image], [result], [weights]
    )
    return helper.make_model(graph, ir_version=10, opset_imports=[helper.make_opsetid("", 18)])


def onnx_of_size(size_bytes):
    """Padded with a description. The smallest has under 100 bytes."""
    model = one_convolution()
    model.doc_string = "x" * size_bytes
    excess = model.ByteSize() - size_bytes
    while excess > 0 and model.doc_string:
        model.doc_string = model.doc_string[:-1]
        excess = model.ByteSize() - size_bytes
    return model.SerializeToString()
