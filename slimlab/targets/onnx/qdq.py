"""Static INT8 in the QDQ form that ONNX Runtime runs fastest."""

import tempfile
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper
from onnxruntime import quantization
from onnxruntime.quantization.calibrate import TensorData, TensorsData
from onnxruntime.quantization.registry import QDQRegistry, QLinearOpsRegistry

from slimlab.inference.metadata import INPUT_NAME
from slimlab.targets.int8 import LazyImages
from slimlab.targets.onnx.compact import compact
from slimlab.targets.onnx.graph import drop_unused_constants, prediction_and_decoding_nodes
from slimlab.targets.onnx.hard_swish import gate_in_integers
from slimlab.targets.onnx.pixels import feed_pixels, pixel_nodes
from slimlab.targets.onnx.stem import pack_stem
from slimlab.targets.quiet import quiet

# Attention stays in float: eight bits cannot hold a softmax over hundreds of cells.
_QUANTIZED_OPERATORS = sorted({*QLinearOpsRegistry, *QDQRegistry} - {"MatMul", "Softmax"})
CALIBRATED_AT_ONCE = 32  # the calibrator keeps a record for each image until it is asked for the ranges


def to_qdq(model: onnx.ModelProto, images: LazyImages, reduce_range: bool) -> onnx.ModelProto:
    """uint8 activations and per-channel int8 weights: each conv then becomes a QLinearConv.

    The prediction convs stay in float. They cost little, and one 8-bit scale over box and score logits
    would move boxes by whole pixels.
    """
    with quiet():
        model = onnx.shape_inference.infer_shapes(model)
        _pool_means(model)
        ranges = _calibrate(model, images)
        _set_input_range(model, ranges)
        _share_ranges(model, ranges)
        quantized = _quantize(model, ranges, reduce_range)
    if feed_pixels(quantized):
        pack_stem(quantized)
    gate_in_integers(quantized.graph)
    compact(quantized)
    return quantized


def _pool_means(model: onnx.ModelProto) -> None:
    """A mean over a whole map becomes a global pooling, which has an INT8 kernel."""
    constants = {tensor.name: tensor for tensor in model.graph.initializer}
    ranks = {value.name: len(value.type.tensor_type.shape.dim) for value in model.graph.value_info}
    for node in model.graph.node:
        if node.op_type != "ReduceMean" or ranks.get(node.output[0]) != 4 or node.input[-1] not in constants:
            continue
        axes = numpy_helper.to_array(constants[node.input[-1]]) % 4  # they may count from the end
        if sorted(axes) == [2, 3]:
            node.CopyFrom(helper.make_node("GlobalAveragePool", node.input[:1], node.output, node.name))
    drop_unused_constants(model.graph)


class _CalibrationReader(quantization.CalibrationDataReader):
    def __init__(self, images: LazyImages) -> None:
        self.batches = ({INPUT_NAME: image()[None]} for image in images)

    def get_next(self) -> dict[str, np.ndarray] | None:
        return next(self.batches, None)


def _calibrate(model: onnx.ModelProto, images: LazyImages) -> TensorsData:
    """The lowest and the highest value that each tensor takes on these images."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "model.onnx")
        watched = Path(folder, "watched.onnx")
        onnx.save(model, source)
        calibrator = quantization.create_calibrator(source, _QUANTIZED_OPERATORS, str(watched))
        for start in range(0, len(images), CALIBRATED_AT_ONCE):
            calibrator.collect_data(_CalibrationReader(images[start : start + CALIBRATED_AT_ONCE]))
        return calibrator.compute_data()


def _set_input_range(model: onnx.ModelProto, ranges: TensorsData) -> None:
    """It is that of a pixel. onnxsim may have moved the division by 255 into the first convolution."""
    last = pixel_nodes(model)[-1]
    highest = 1 if last.op_type == "Mul" else 255
    ranges[last.output[0]] = _range(0, highest)


def _share_ranges(model: onnx.ModelProto, ranges: TensorsData) -> None:
    """Gives one range to tensors that are joined, so that a concatenation copies and need not rescale."""
    made_by = {node.output[0]: node.op_type for node in model.graph.node}
    for name, group in _joined_tensors(model, ranges).items():
        lowest = np.min([ranges[member].range_value[0] for member in group])
        highest = np.max([ranges[member].range_value[1] for member in group])
        # The quantizer drops a Relu or Clip and lets the range clamp, so that range must not pass its bounds.
        operator = made_by.get(name)
        may_pass_bounds = operator == "Clip" or (operator == "Relu" and lowest < 0)
        if not may_pass_bounds:
            ranges[name] = _range(lowest, highest)


def _joined_tensors(model: onnx.ModelProto, ranges: TensorsData) -> dict[str, set[str]]:
    """For each tensor, all those that nodes which only move values connect it to, itself included."""
    in_float = set(prediction_and_decoding_nodes(model))
    groups: dict[str, set[str]] = {}
    for node in model.graph.node:
        if node.op_type not in ("Concat", "MaxPool", "Resize"):
            continue
        if node.name in in_float or node.output[0] not in ranges:
            continue
        moved = node.input if node.op_type == "Concat" else node.input[:1]
        group: set[str] = set()
        for name in (*moved, node.output[0]):
            group |= groups.get(name, {name})
        for name in group:
            groups[name] = group
    return groups


def _quantize(model: onnx.ModelProto, ranges: TensorsData, reduce_range: bool) -> onnx.ModelProto:
    in_float = [node.name for node in pixel_nodes(model)] + prediction_and_decoding_nodes(model)
    quantizer = quantization.QDQQuantizer(
        model,
        per_channel=True,
        reduce_range=reduce_range,
        weight_qType=quantization.QuantType.QInt8,
        activation_qType=quantization.QuantType.QUInt8,
        tensors_range=ranges,
        nodes_to_quantize=[],
        nodes_to_exclude=in_float,
        op_types_to_quantize=_QUANTIZED_OPERATORS,
        extra_options={},
    )
    quantizer.quantize_model()
    quantizer.model.topological_sort()
    return quantizer.model.model


def _range(lowest: float, highest: float) -> TensorData:
    return TensorData(lowest=np.array([lowest], np.float32), highest=np.array([highest], np.float32))
