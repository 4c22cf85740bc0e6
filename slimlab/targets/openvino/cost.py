"""The parameters and MACs of an OpenVINO file."""

import math
from pathlib import Path

import numpy as np
import openvino

from slimlab.inference.sessions.openvino import read_openvino
from slimlab.metrics.cost import Cost, Layer

_WEIGHTED = ("Convolution", "GroupConvolution", "MatMul")
_LISTED_WITHOUT_WEIGHTS = ("MaxPool", "Interpolate")
_UNPACKING = ("Convert", "Multiply", "Subtract", "Reshape", "Transpose", "FakeQuantize")


def openvino_cost(path: Path) -> Cost:
    """For one image. Weights that several layers share are counted once."""
    model = read_openvino(path)
    _fix_batch_size(model)
    layers = []
    counted_weights = set()
    for node in model.get_ordered_ops():
        kind = node.get_type_name()
        weights = _second_input(node) if kind in _WEIGHTED else None
        if weights is None:
            if kind in _LISTED_WITHOUT_WEIGHTS:
                layers.append(_layer(node, params=0, macs=0))
            continue

        output_shape = list(node.get_output_shape(0))
        out_channels = output_shape[-1] if kind == "MatMul" else output_shape[1]
        macs = weights.size * math.prod(output_shape) // out_channels
        bias_count = out_channels if _has_bias(node) else 0
        content = hash(weights.tobytes())
        params = 0 if content in counted_weights else weights.size + bias_count
        counted_weights.add(content)
        layers.append(_layer(node, params, macs))
    return Cost(layers=layers)


def _fix_batch_size(model: openvino.Model) -> None:
    shape = model.input().get_partial_shape()
    if shape.is_dynamic:
        image_shape = [side.get_length() for side in list(shape)[1:]]
        model.reshape([1, *image_shape])


def _layer(node: openvino.Node, params: int, macs: int) -> Layer:
    return Layer(
        name=node.get_friendly_name(),
        kind=node.get_type_name(),
        input_shape=list(node.get_input_shape(0)),
        output_shape=list(node.get_output_shape(0)),
        params=params,
        macs=macs,
    )


def _second_input(node: openvino.Node) -> np.ndarray | None:
    """Its stored values, through whatever unpacks them. None if they are computed."""
    source = node.input_value(1).get_node()
    while source.get_type_name() in _UNPACKING:
        source = source.input_value(0).get_node()
    return source.data if source.get_type_name() == "Constant" else None


def _has_bias(node: openvino.Node) -> bool:
    """In OpenVINO, a bias is a constant that the next node adds."""
    for reading_port in node.output(0).get_target_inputs():
        reader = reading_port.get_node()
        if reader.get_type_name() == "Add" and _second_input(reader) is not None:
            return True
    return False
