"""A faster first convolution for a QDQ graph. Left as it is, it takes a third of a small model's time.

ONNX Runtime's direct kernel needs a multiple of four input channels, and a photo has three. So each row of
the image is read as runs of four bytes. One step of the convolution then covers four pixels, and gives all
their outputs side by side. Both are the same bytes in another shape, so nothing is copied, and the result
is exact.
"""

import math
from dataclasses import dataclass

import numpy as np
import onnx
from onnx import helper, numpy_helper

from slimlab.inference.metadata import INPUT_NAME
from slimlab.metrics.cost import Layer
from slimlab.targets.onnx.cost import PACKED, onnx_cost
from slimlab.targets.onnx.graph import readers_of, set_nodes
from slimlab.targets.onnx.pixels import TO_NCHW, TO_NHWC

PIXEL_BYTES = 3
RUN_BYTES = 4
STEP_PIXELS = 4  # the fewest whose bytes fill whole runs
STEP_RUNS = STEP_PIXELS * PIXEL_BYTES // RUN_BYTES
_DEFAULT_GEOMETRY = {"strides": [1, 1], "pads": [0, 0, 0, 0], "dilations": [1, 1]}


@dataclass(frozen=True)
class _Stem:
    """The first convolution, with the nodes before and after it."""

    transpose: onnx.NodeProto
    conv: onnx.NodeProto
    quantize: onnx.NodeProto
    layer: Layer
    strides: list[int]  # down and across
    pads: list[int]  # top, left, bottom and right


def pack_stem(model: onnx.ModelProto) -> None:
    """Rewrites the first convolution in place, after `feed_pixels`. Other first layers are left alone."""
    stem = _find_stem(model)
    if stem is None:
        return
    _pack_conv(model, stem)
    _reshape_around(model, stem)
    model.graph.ClearField("value_info")


def _find_stem(model: onnx.ModelProto) -> _Stem | None:
    """None unless the graph starts with one convolution of a kind that can be packed."""
    (transpose,) = readers_of(model, INPUT_NAME)
    (dequantize,) = readers_of(model, transpose.output[0])
    conv = _only_reader(model, dequantize, "Conv")
    if conv is None:
        return None
    quantize = _only_reader(model, conv, "QuantizeLinear")
    if quantize is None:
        return None

    geometry = _DEFAULT_GEOMETRY | {attribute.name: list(attribute.ints) for attribute in conv.attribute}
    stride_across = geometry["strides"][1]
    if STEP_PIXELS % stride_across or max(geometry["dilations"]) > 1:
        return None
    layer = next(layer for layer in onnx_cost(model).layers if layer.name == conv.name)
    if layer.output_shape[3] * stride_across != layer.input_shape[3]:  # as without padding
        return None
    return _Stem(transpose, conv, quantize, layer, geometry["strides"], geometry["pads"])


def _only_reader(model: onnx.ModelProto, node: onnx.NodeProto, kind: str) -> onnx.NodeProto | None:
    reader, *others = readers_of(model, node.output[0])
    return reader if reader.op_type == kind and not others else None


def _pack_conv(model: onnx.ModelProto, stem: _Stem) -> None:
    """Gives the convolution one copy of its filters for each output pixel of a step."""
    stride_down, stride_across = stem.strides
    pad_top, pad_left, pad_bottom, _ = stem.pads
    runs_before = math.ceil(pad_left * PIXEL_BYTES / RUN_BYTES)
    first_byte = runs_before * RUN_BYTES - pad_left * PIXEL_BYTES
    out_channels = stem.layer.output_shape[1]

    for tensor in _constants_of(model, stem.conv):
        values = numpy_helper.to_array(tensor)
        if values.ndim == 4:
            values = _packed_kernels(values, stride_across, first_byte)
            kernel_runs = values.shape[3]
        elif values.size == out_channels:  # a bias, scales or zero points
            values = np.tile(values, STEP_PIXELS // stride_across)
        tensor.CopyFrom(numpy_helper.from_array(values, tensor.name))

    conv = stem.conv
    strides = [stride_down, STEP_RUNS]
    pads = [pad_top, runs_before, pad_bottom, kernel_runs - runs_before - STEP_RUNS]
    conv.CopyFrom(helper.make_node("Conv", conv.input, conv.output, conv.name, strides=strides, pads=pads))
    helper.set_metadata_props(conv, {PACKED: stem.layer.model_dump_json()})


def _constants_of(model: onnx.ModelProto, conv: onnx.NodeProto) -> list[onnx.TensorProto]:
    """What its weights and its bias are dequantized from."""
    initializers = {tensor.name: tensor for tensor in model.graph.initializer}
    constants = []
    for node in model.graph.node:
        if node.output[0] in conv.input[1:]:
            constants += [initializers[name] for name in node.input]
    return constants


def _packed_kernels(kernels: np.ndarray, stride: int, first_byte: int) -> np.ndarray:
    """(C, 3, rows, columns) to (C * STEP_PIXELS / stride, RUN_BYTES, rows, runs).

    Each copy of the C filters is moved along the row by `stride` pixels.
    """
    channels, _, rows, columns = kernels.shape
    row_bytes = columns * PIXEL_BYTES
    kernel_rows = kernels.transpose(TO_NHWC).reshape(channels, rows, row_bytes)
    starts = range(first_byte, first_byte + STEP_PIXELS * PIXEL_BYTES, stride * PIXEL_BYTES)
    runs = math.ceil((starts[-1] + row_bytes) / RUN_BYTES)

    copies = np.zeros((len(starts), channels, rows, runs * RUN_BYTES), kernels.dtype)
    for copy, start in zip(copies, starts, strict=True):
        copy[..., start : start + row_bytes] = kernel_rows
    return copies.reshape(-1, rows, runs, RUN_BYTES).transpose(TO_NCHW)


def _reshape_around(model: onnx.ModelProto, stem: _Stem) -> None:
    """Reads the input as runs, and gives the stem's output the shape that the next layer expects."""
    _, _, height, width = stem.layer.input_shape
    _, out_channels, out_height, out_width = stem.layer.output_shape

    def reshape(source: str, result: str, shape: list[int]) -> onnx.NodeProto:
        model.graph.initializer.append(numpy_helper.from_array(np.array(shape), f"{result}_shape"))
        return helper.make_node("Reshape", [source, f"{result}_shape"], [result])

    stem_output = stem.quantize.output[0]
    stem.quantize.output[0] = "packed"
    unpacking = [
        helper.make_node("Transpose", ["packed"], ["packed_last"], perm=TO_NHWC),
        reshape("packed_last", "unpacked", [0, out_height, out_width, out_channels]),
        helper.make_node("Transpose", ["unpacked"], [stem_output], perm=TO_NCHW),
    ]
    stem.transpose.input[0] = "runs"
    into_runs = reshape(INPUT_NAME, "runs", [0, height, width * PIXEL_BYTES // RUN_BYTES, RUN_BYTES])

    nodes = list(model.graph.node)
    after_stem = nodes.index(stem.quantize) + 1
    set_nodes(model.graph, [into_runs, *nodes[:after_stem], *unpacking, *nodes[after_stem:]])
