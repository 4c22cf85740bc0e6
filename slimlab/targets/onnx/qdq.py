"""Static INT8 in the form that ONNX Runtime runs fastest."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper
from onnxruntime import quantization
from onnxruntime.quantization.calibrate import TensorData, TensorsData
from onnxruntime.quantization.registry import QDQRegistry, QLinearOpsRegistry

from slimlab.inference.metadata import INPUT_NAME
from slimlab.targets.onnx.compact import compact, drop_unused_constants
from slimlab.targets.onnx.graph import prediction_and_decoding_nodes
from slimlab.targets.onnx.hard_swish import gate_in_integers
from slimlab.targets.onnx.stem import feed_pixels, pack_stem, pixel_nodes
from slimlab.targets.quiet import quiet

# Attention stays in float: eight bits cannot hold a softmax over hundreds of cells.
_OP_TYPES = sorted({*QLinearOpsRegistry, *QDQRegistry} - {"MatMul", "Softmax"})
CALIBRATED_AT_ONCE = 32  # the calibrator keeps a record for each image until it is asked for the ranges
Images = Sequence[Callable[[], np.ndarray]]
_MOVES_VALUES = {"Concat": slice(None), "MaxPool": slice(1), "Resize": slice(1)}  # and from which inputs


def to_qdq(model: onnx.ModelProto, images: Images, reduce_range: bool) -> onnx.ModelProto:
    """uint8 activations and per-channel int8 weights: each conv then becomes a QLinearConv.

    The prediction convs stay in float. They cost little, and one 8-bit scale over box and score logits
    would move boxes by whole pixels.
    """
    conversion = pixel_nodes(model)
    with quiet():
        model = onnx.shape_inference.infer_shapes(model)
        _pool_means(model)
        ranges = _calibrate(model, images)
        # The input's range is that of a pixel, which onnxsim may have left unscaled.
        ranges[conversion[-1].output[0]] = _range(0, 1 if conversion[-1].op_type == "Mul" else 255)
        _share_ranges(model, ranges)
        quantizer = quantization.QDQQuantizer(
            model,
            per_channel=True,
            reduce_range=reduce_range,
            weight_qType=quantization.QuantType.QInt8,
            activation_qType=quantization.QuantType.QUInt8,
            tensors_range=ranges,
            nodes_to_quantize=[],
            nodes_to_exclude=[*(node.name for node in conversion), *prediction_and_decoding_nodes(model)],
            op_types_to_quantize=_OP_TYPES,
            extra_options={},
        )
        quantizer.quantize_model()
        quantizer.model.topological_sort()
    quantized = quantizer.model.model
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
        is_mean = (
            node.op_type == "ReduceMean" and ranks.get(node.output[0]) == 4 and node.input[-1] in constants
        )
        if is_mean and sorted(numpy_helper.to_array(constants[node.input[-1]]) % 4) == [2, 3]:
            node.CopyFrom(helper.make_node("GlobalAveragePool", node.input[:1], node.output, node.name))
    drop_unused_constants(model.graph)


def _calibrate(model: onnx.ModelProto, images: Images) -> TensorsData:
    class Reader(quantization.CalibrationDataReader):
        def __init__(self, some: Images) -> None:
            self.batches = ({INPUT_NAME: image()[None]} for image in some)

        def get_next(self) -> dict[str, np.ndarray] | None:
            return next(self.batches, None)

    with tempfile.TemporaryDirectory() as folder:
        onnx.save(model, source := Path(folder, "model.onnx"))
        calibrator = quantization.create_calibrator(source, _OP_TYPES, str(Path(folder, "watched.onnx")))
        for start in range(0, len(images), CALIBRATED_AT_ONCE):
            calibrator.collect_data(Reader(images[start : start + CALIBRATED_AT_ONCE]))
        return calibrator.compute_data()


def _share_ranges(model: onnx.ModelProto, ranges: TensorsData) -> None:
    """Gives one range to tensors that are joined, so that a concatenation copies and need not rescale."""
    decoding = set(prediction_and_decoding_nodes(model))
    joined: dict[str, set[str]] = {}
    for node in model.graph.node:
        if node.op_type in _MOVES_VALUES and node.name not in decoding and node.output[0] in ranges:
            names = [*node.input[_MOVES_VALUES[node.op_type]], node.output[0]]
            together = set().union(*(joined.get(name, {name}) for name in names))
            joined |= dict.fromkeys(together, together)
    made_by = {node.output[0]: node.op_type for node in model.graph.node}
    for name, together in joined.items():
        lows, highs = zip(*(ranges[other].range_value for other in together), strict=True)
        # The quantizer drops a Relu or Clip and lets the range clamp, so that range must not pass its bounds.
        if made_by.get(name) != "Clip" and (made_by.get(name) != "Relu" or np.min(lows) >= 0):
            ranges[name] = _range(np.min(lows), np.max(highs))


def _range(lowest: float, highest: float) -> TensorData:
    return TensorData(lowest=np.array([lowest], np.float32), highest=np.array([highest], np.float32))
