"""The parameters and MACs of an exported file, whichever target it was made for."""

from collections.abc import Callable
from pathlib import Path

from slimlab.inference.model_files import NCNN, ONNX, OPENVINO
from slimlab.inference.runtimes import check_available, runtime_for
from slimlab.metrics.cost import Cost


def file_cost(path: Path) -> Cost:
    """Layer by layer, for one image."""
    check_available(runtime_for(path))
    return COST_READERS[path.suffix.lower()](path)


def _onnx_cost(path: Path) -> Cost:
    from slimlab.targets.onnx.cost import onnx_cost
    from slimlab.targets.onnx.graph import read_onnx

    return onnx_cost(read_onnx(path))


def _openvino_cost(path: Path) -> Cost:
    from slimlab.targets.openvino.cost import openvino_cost

    return openvino_cost(path)


def _ncnn_cost(path: Path) -> Cost:
    from slimlab.targets.ncnn.cost import ncnn_cost

    return ncnn_cost(path)


COST_READERS: dict[str, Callable[[Path], Cost]] = {
    ONNX.suffix: _onnx_cost,
    OPENVINO.suffix: _openvino_cost,
    NCNN.suffix: _ncnn_cost,
}
