"""Measures what INT8 convolutions cost in a runtime on this machine."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper
from scipy.optimize import nnls

from slimlab.devices.latency import LatencyOptions, time_interleaved
from slimlab.inference.metadata import INPUT_NAME, OUTPUT_NAMES, Metadata
from slimlab.metrics.prices import ConvShape, Prices
from slimlab.targets.runtimes import runtime

DEPTHS = 1, 9  # the difference between two stacks leaves out what a call costs
# Channels, kernel side, map side and whether it is depthwise, across the range that pruned models have.
_PROBES = [
    *(
        (channels, 3, side, False)
        for channels, side in [(16, 64), (32, 64), (48, 32), (96, 16), (192, 8), (16, 8)]
    ),
    *((channels, 1, side, False) for channels, side in [(16, 64), (64, 32), (128, 16)]),
    *((channels, 3, side, True) for channels, side in [(32, 64), (192, 16)]),
]


def measure_prices(runtime_name: str, threads: int) -> Prices:
    """In nanoseconds, fitted for the least relative error."""
    calls: list[Callable[[], object]] = []
    with tempfile.TemporaryDirectory() as folder:
        for channels, kernel, side, depthwise in _PROBES:
            for depth in DEPTHS:
                path = Path(folder, f"{len(calls)}.onnx")
                onnx.save(_stack(channels, kernel, side, depthwise, depth), path)
                images = np.zeros((1, channels, side, side), np.uint8)
                calls.append(partial(runtime(runtime_name).load(path, threads), images))
        times = [t.latency_p10_ms for t in time_interleaved(calls, LatencyOptions(threads=threads))]
    each_ns = (1e6 * np.diff(np.reshape(times, (-1, 2))) / np.diff(DEPTHS)).clip(min=100)
    amounts = [ConvShape(c, c, kernel**2, side**2, dw).amounts() for c, kernel, side, dw in _PROBES]
    names = [name for name in amounts[0] if name != "channel"]
    table = np.array([[row[name] for name in names] for row in amounts]) / each_ns
    scale = table.max(axis=0)
    fitted = nnls(table / scale, np.ones(len(table)))[0] / scale
    return Prices(**{name: float(f"{price:.2g}") for name, price in zip(names, fitted, strict=True)})


def _stack(channels: int, kernel: int, side: int, depthwise: bool, depth: int) -> onnx.ModelProto:
    shape = channels, 1 if depthwise else channels, kernel, kernel
    constants: dict[str, Any] = {"scale": np.float32(0.02), "zero": np.uint8(0), "signed_zero": np.int8(0)}
    nodes = [helper.make_node("DequantizeLinear", [INPUT_NAME, "scale", "zero"], ["x0"])]
    for i in range(depth):
        constants[f"q{i}"] = np.random.default_rng(i).integers(-60, 60, shape, np.int8)
        geometry: dict[str, Any] = {"pads": [kernel // 2] * 4, "group": channels if depthwise else 1}
        nodes += [
            helper.make_node("DequantizeLinear", [f"q{i}", "scale", "signed_zero"], [f"w{i}"]),
            helper.make_node("Conv", [f"x{i}", f"w{i}"], [f"y{i}"], **geometry),
            helper.make_node("QuantizeLinear", [f"y{i}", "scale", "zero"], [f"z{i}"]),
            helper.make_node("DequantizeLinear", [f"z{i}", "scale", "zero"], [f"x{i + 1}"]),
        ]
    nodes += [
        helper.make_node(kind, [f"x{depth}"], [name])
        for kind, name in zip(("Neg", "Abs"), OUTPUT_NAMES, strict=True)
    ]
    graph = helper.make_graph(
        nodes,
        "probe",
        [helper.make_tensor_value_info(INPUT_NAME, onnx.TensorProto.UINT8, [1, channels, side, side])],
        [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in OUTPUT_NAMES],
        [numpy_helper.from_array(np.asarray(value), name) for name, value in constants.items()],
    )
    model = helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 18)])
    helper.set_model_props(
        model, Metadata(classes=["probe"], image_size=side, confidence=0, synthetic=True).entries()
    )
    return model
