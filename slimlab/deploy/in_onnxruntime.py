"""ONNX Runtime on the CPU: running a file, and static INT8 in the form that it runs fastest."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime

from slimlab.core.cost import Cost
from slimlab.core.errors import InputError
from slimlab.core.files import read_bytes
from slimlab.core.letterbox import to_network_input
from slimlab.deploy.graph import onnx_cost, prediction_and_decoding_nodes, read_onnx
from slimlab.deploy.metadata import INPUT_NAME, OUTPUT_NAMES, Metadata
from slimlab.deploy.quiet import quiet

_ERRORS_ONLY = 3
onnxruntime.disable_telemetry_events()  # Windows builds ignore the environment variable


class OnnxSession:
    def __init__(self, content: bytes, path: Path, threads: int | None = None) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or 0
        options.log_severity_level = _ERRORS_ONLY
        # Idle workers of one session would otherwise take cores from the one being timed.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        try:
            self._session = onnxruntime.InferenceSession(content, options, ["CPUExecutionProvider"])
        except Exception as error:  # its errors share no narrower base class
            raise InputError(f"{path}: ONNX Runtime cannot load it: {error}") from None
        self.metadata = Metadata.from_entries(self._session.get_modelmeta().custom_metadata_map, path)

    def __call__(self, images: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        boxes, scores = self._session.run(OUTPUT_NAMES, {INPUT_NAME: images})
        return boxes, scores


def load(path: Path, threads: int | None) -> OnnxSession:
    return OnnxSession(read_bytes(path, 2**31), path, threads)


def cost(path: Path) -> Cost:
    return onnx_cost(read_onnx(path))


def quantize_int8(source: Path, folder: Path, images: Sequence[np.ndarray], reduce_range: bool) -> Path:
    """QDQ with uint8 activations and per-channel int8 weights: each conv then becomes a QLinearConv.

    The prediction convs stay in float. They cost little, and one 8-bit scale over box and score logits
    would move boxes by whole pixels.
    """
    from onnxruntime import quantization

    batches = ({INPUT_NAME: to_network_input(image[None])} for image in images)

    class Reader(quantization.CalibrationDataReader):
        def get_next(self) -> dict[str, np.ndarray] | None:
            return next(batches, None)

    target = folder / "int8.onnx"
    model = read_onnx(source)
    with quiet():
        # Given a path, the quantizer would write its scratch files beside it.
        quantization.quantize_static(
            model,
            target,
            Reader(),
            quant_format=quantization.QuantFormat.QDQ,
            per_channel=True,
            reduce_range=reduce_range,
            activation_type=quantization.QuantType.QUInt8,
            weight_type=quantization.QuantType.QInt8,
            nodes_to_exclude=prediction_and_decoding_nodes(model),
        )
    return target
