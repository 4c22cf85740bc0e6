"""FP16 ONNX files: half the size everywhere, and faster where the hardware computes in FP16."""

from pathlib import Path

import onnx
from onnxruntime.transformers.float16 import convert_float_to_float16
from onnxruntime.transformers.onnx_model import OnnxModel

from slimlab.inference.model_files import ONNX
from slimlab.targets.onnx.graph import decoding_nodes, drop_unused_constants, read_onnx
from slimlab.targets.quiet import quiet


def in_dtype(source: Path, folder: Path, dtype: str) -> Path:
    """The FP32 file `source` itself for 'fp32', and for 'fp16' a new file in `folder`."""
    if dtype == "fp32":
        return source
    path = folder / ONNX.file_name("fp16")
    onnx.save(to_fp16(read_onnx(source)), path)
    return path


def to_fp16(model: onnx.ModelProto) -> onnx.ModelProto:
    """Input, outputs and decoding stay float32: past 1024, FP16 holds coordinates only in whole pixels.

    The converter never sees the decoding. If it were told to leave those nodes alone, it would still cast
    each one's result to FP16, and round the constants that they share with the network.
    """
    model = onnx.shape_inference.infer_shapes(model)
    decoding_names = set(decoding_nodes(model))
    decoding = [node for node in model.graph.node if node.name in decoding_names]
    network = _without(model, decoding)
    with quiet():
        half = convert_float_to_float16(network, keep_io_types=True)
    _append_decoding(half.graph, model, decoding)
    return half


def _append_decoding(graph: onnx.GraphProto, model: onnx.ModelProto, decoding: list[onnx.NodeProto]) -> None:
    """Ends the FP16 `graph` with the decoding of `model`, which gets FP32 constants of its own."""
    graph.ClearField("output")
    graph.output.extend(model.graph.output)
    constants = {tensor.name: tensor for tensor in model.graph.initializer}
    for node in decoding:
        node.input[:] = [f"{name}/fp32" if name in constants else name for name in node.input]
    for name, tensor in constants.items():
        tensor.name = f"{name}/fp32"
    graph.node.extend(decoding)
    graph.initializer.extend(constants.values())
    drop_unused_constants(graph)
    graph.ClearField("value_info")
    OnnxModel.graph_topological_sort(graph, is_deterministic=True)  # the casts were appended at the end


def _without(model: onnx.ModelProto, decoding: list[onnx.NodeProto]) -> onnx.ModelProto:
    """A copy that ends before these nodes, and gives what they read as its outputs."""
    graph = model.graph
    decoding_names = {node.name for node in decoding}
    nodes = [node for node in graph.node if node.name not in decoding_names]
    computed = {name for node in nodes for name in node.output}
    read_later = {name for node in decoding for name in node.input}
    read_later |= {value.name for value in graph.output}
    handed_over = computed & read_later
    inner = computed - read_later
    values = {value.name: value for value in (*graph.value_info, *graph.output)}

    network = onnx.ModelProto()
    network.CopyFrom(model)
    for part in ("node", "output", "value_info"):
        network.graph.ClearField(part)
    network.graph.node.extend(nodes)
    network.graph.output.extend(values[name] for name in sorted(handed_over))
    network.graph.value_info.extend(values[name] for name in values if name in inner)
    drop_unused_constants(network.graph)
    return network
