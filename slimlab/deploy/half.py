"""FP16 ONNX files: half the size everywhere, and faster where the hardware computes in FP16."""

from pathlib import Path

import onnx
from onnxruntime.transformers.float16 import convert_float_to_float16
from onnxruntime.transformers.onnx_model import OnnxModel

from slimlab.deploy.graph import decoding_nodes, read_onnx
from slimlab.deploy.quiet import quiet


def in_dtype(source: Path, folder: Path, dtype: str) -> Path:
    """In FP16, input, outputs and decoding stay float32: past 512, coordinates would be whole half pixels."""
    if dtype == "fp32":
        return source
    model = read_onnx(source)
    with quiet():
        half = convert_float_to_float16(model, keep_io_types=True, node_block_list=decoding_nodes(model))
    OnnxModel.graph_topological_sort(half.graph, is_deterministic=True)  # the casts were appended at the end
    target = folder / "fp16.onnx"
    onnx.save(half, target)
    return target
