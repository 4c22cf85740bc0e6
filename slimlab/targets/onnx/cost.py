"""The parameters and MACs of an ONNX model."""

import copy
import math

import onnx

from slimlab.metrics.cost import Cost, Layer

PACKED = "stands_for"  # in the metadata of a rewritten node, the layer that it computes
_WEIGHTED = ("Conv", "BatchNormalization", "Gemm", "MatMul")
_LISTED_WITHOUT_WEIGHTS = ("MaxPool", "Resize")
_UNPACKING = ("DequantizeLinear", "Cast", "Transpose")

Shapes = dict[str, list[int]]


def onnx_cost(model: onnx.ModelProto) -> Cost:
    """For one image. Weights that several nodes share are counted once."""
    shapes = _tensor_shapes(model)
    initializer_of = _initializers_behind(model.graph)
    layers = []
    counted_weights = set()
    for node in model.graph.node:
        notes = {entry.key: entry.value for entry in node.metadata_props}
        if PACKED in notes:
            layers.append(Layer.model_validate_json(notes[PACKED]))
        elif node.op_type in _LISTED_WITHOUT_WEIGHTS:
            layers.append(_layer(node, shapes, params=0, macs=0))
        elif node.op_type in _WEIGHTED and node.input[1] in initializer_of:
            weights_and_bias = [initializer_of[name] for name in node.input[1:3] if name in initializer_of]
            sizes = [math.prod(shapes[name]) for name in weights_and_bias]
            weights = weights_and_bias[0]
            params = 0 if weights in counted_weights else sum(sizes)
            counted_weights.add(weights)
            layers.append(_layer(node, shapes, params, _macs(node, shapes, weight_count=sizes[0])))
    return Cost(layers=layers)


def _layer(node: onnx.NodeProto, shapes: Shapes, params: int, macs: int) -> Layer:
    return Layer(
        name=node.name,
        kind=node.op_type,
        input_shape=shapes.get(node.input[0], []),
        output_shape=shapes.get(node.output[0], []),
        params=params,
        macs=macs,
    )


def _macs(node: onnx.NodeProto, shapes: Shapes, weight_count: int) -> int:
    """Each weight is used once at each position of the output."""
    if node.op_type == "BatchNormalization":
        return 0
    output_shape = shapes.get(node.output[0])
    if not output_shape:
        return weight_count
    out_channels = output_shape[1] if node.op_type == "Conv" else output_shape[-1]
    return weight_count * math.prod(output_shape) // max(1, out_channels)


def _initializers_behind(graph: onnx.GraphProto) -> dict[str, str]:
    """For each tensor that is stored, or only unpacked from a stored one, the name of that initializer."""
    initializer_of = {tensor.name: tensor.name for tensor in graph.initializer}
    for node in graph.node:
        if node.op_type in _UNPACKING and node.input[0] in initializer_of:
            initializer_of[node.output[0]] = initializer_of[node.input[0]]
    return initializer_of


def _tensor_shapes(model: onnx.ModelProto) -> Shapes:
    """For a batch of one. A side that cannot be worked out is 0."""
    if any(_has_dynamic_shape(value) for value in model.graph.input):
        model = copy.deepcopy(model)
        model.graph.ClearField("value_info")
        model.graph.input[0].type.tensor_type.shape.dim[0].dim_value = 1
    graph = onnx.shape_inference.infer_shapes(model, data_prop=True).graph
    shapes = {tensor.name: list(tensor.dims) for tensor in graph.initializer}
    for value in (*graph.input, *graph.value_info, *graph.output):
        shapes[value.name] = [dim.dim_value for dim in value.type.tensor_type.shape.dim]
    return shapes


def _has_dynamic_shape(value: onnx.ValueInfoProto) -> bool:
    return any(dim.dim_param for dim in value.type.tensor_type.shape.dim)
