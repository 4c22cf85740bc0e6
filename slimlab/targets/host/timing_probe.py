"""Measures what INT8 convolutions cost in a runtime, by timing small stacks of them on a device."""

import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from scipy.optimize import nnls

from slimlab.devices.base import Device, NetworkRun
from slimlab.devices.latency import LatencyOptions
from slimlab.inference.metadata import INPUT_NAME, OUTPUT_NAMES, Metadata
from slimlab.metrics.prices import ConvShape, Prices

# Each probe is timed in two stacks. The difference between them leaves out what a call costs.
SHALLOW = 1
DEEP = 9
MIN_LAYER_NS = 100  # noise can make the deep stack seem the faster


class Probe(NamedTuple):
    """A convolution with as many outputs as inputs."""

    channels: int
    kernel_side: int
    map_side: int
    depthwise: bool = False

    @property
    def input_shape(self) -> list[int]:
        return [1, self.channels, self.map_side, self.map_side]

    @property
    def conv_shape(self) -> ConvShape:
        return ConvShape(self.channels, self.channels, self.kernel_side**2, self.map_side**2, self.depthwise)


# They span the range that pruned models have.
PROBES = [
    Probe(16, 3, 64),
    Probe(32, 3, 64),
    Probe(48, 3, 32),
    Probe(96, 3, 16),
    Probe(192, 3, 8),
    Probe(16, 3, 8),
    Probe(16, 1, 64),
    Probe(64, 1, 32),
    Probe(128, 1, 16),
    Probe(32, 3, 64, depthwise=True),
    Probe(192, 3, 16, depthwise=True),
]


def measure_prices(runtime: str, device: Device, threads: int) -> Prices:
    """In nanoseconds, to two digits."""
    return _fit_prices(_time_probes(runtime, device, threads))


def _time_probes(runtime: str, device: Device, threads: int) -> np.ndarray:
    """The nanoseconds of one layer of each probe."""
    runs: list[NetworkRun] = []
    with tempfile.TemporaryDirectory() as folder:
        for probe in PROBES:
            for depth in (SHALLOW, DEEP):
                path = Path(folder, f"{len(runs)}.onnx")
                onnx.save(_stack(probe, depth), path)
                runs.append(NetworkRun(path, runtime, np.zeros(probe.input_shape, np.uint8)))
        latencies = device.time_networks(runs, LatencyOptions(threads=threads))

    times_ms = np.array([latency.latency_p10_ms for latency in latencies])
    shallow_ms = times_ms[0::2]
    deep_ms = times_ms[1::2]
    layer_ns = 1e6 * (deep_ms - shallow_ms) / (DEEP - SHALLOW)
    return layer_ns.clip(min=MIN_LAYER_NS)


def _fit_prices(layer_ns: np.ndarray) -> Prices:
    """The prices, none below zero, that explain the probes' times with the least relative error."""
    amounts = [probe.conv_shape.amounts() for probe in PROBES]
    names = [name for name in amounts[0] if name != "channel"]  # that one costs bytes, not time
    rows = []
    for probe_amounts in amounts:
        rows.append([probe_amounts[name] for name in names])

    # Each row is divided by its time, so the right prices make it add up to one.
    table = np.array(rows) / layer_ns[:, None]
    column_scales = table.max(axis=0)
    scaled_prices, _ = nnls(table / column_scales, np.ones(len(table)))
    prices = scaled_prices / column_scales
    return Prices(**{name: float(f"{price:.2g}") for name, price in zip(names, prices, strict=True)})


def _stack(probe: Probe, depth: int) -> onnx.ModelProto:
    """`depth` such convolutions in the QDQ form, with the names and the metadata of an exported file."""
    groups = probe.channels if probe.depthwise else 1
    kernel_shape = (probe.channels, probe.channels // groups, probe.kernel_side, probe.kernel_side)
    pads = [probe.kernel_side // 2] * 4

    constants: dict[str, Any] = {"scale": np.float32(0.02), "zero": np.uint8(0), "signed_zero": np.int8(0)}
    nodes = [helper.make_node("DequantizeLinear", [INPUT_NAME, "scale", "zero"], ["x0"])]
    for i in range(depth):
        constants[f"q{i}"] = np.random.default_rng(i).integers(-60, 60, kernel_shape, np.int8)
        nodes += [
            helper.make_node("DequantizeLinear", [f"q{i}", "scale", "signed_zero"], [f"w{i}"]),
            helper.make_node("Conv", [f"x{i}", f"w{i}"], [f"y{i}"], pads=pads, group=groups),
            helper.make_node("QuantizeLinear", [f"y{i}", "scale", "zero"], [f"z{i}"]),
            helper.make_node("DequantizeLinear", [f"z{i}", "scale", "zero"], [f"x{i + 1}"]),
        ]
    boxes_name, scores_name = OUTPUT_NAMES  # a session asks for both
    nodes.append(helper.make_node("Neg", [f"x{depth}"], [boxes_name]))
    nodes.append(helper.make_node("Abs", [f"x{depth}"], [scores_name]))

    inputs = [helper.make_tensor_value_info(INPUT_NAME, TensorProto.UINT8, probe.input_shape)]
    outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in OUTPUT_NAMES]
    initializers = [numpy_helper.from_array(np.asarray(value), name) for name, value in constants.items()]
    graph = helper.make_graph(nodes, "probe", inputs, outputs, initializers)
    model = helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 18)])
    metadata = Metadata(classes=["probe"], image_size=probe.map_side)
    helper.set_model_props(model, metadata.entries())
    return model
