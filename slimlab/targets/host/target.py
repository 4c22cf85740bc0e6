"""The host's runtimes, and how their files are made."""

from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.devices.base import Device
from slimlab.inference.model_files import ONNX
from slimlab.metrics.prices import Prices
from slimlab.models.spec import ModelSpec
from slimlab.targets.base import Converter, Recovery, Target
from slimlab.targets.int8 import Calibration, Int8Scheme
from slimlab.targets.options import ExportOptions


class ForOnnxRuntime(Converter):
    """ONNX files. The INT8 one is in the QDQ form."""

    def convert(self, source: Path, folder: Path, dtype: str) -> Path:
        from slimlab.targets.onnx.half import in_dtype

        return in_dtype(source, folder, dtype)

    def quantize(self, source: Path, folder: Path, calibration: Calibration) -> Path:
        from slimlab.targets.onnx.graph import read_onnx
        from slimlab.targets.onnx.qdq import to_qdq

        quantized = to_qdq(read_onnx(source), calibration.images, calibration.scheme.reduce_range)
        path = folder / ONNX.file_name("int8")
        path.write_bytes(quantized.SerializeToString())
        return path


class ForOpenVino(Converter):
    """It reads the float ONNX files as they are. The INT8 file is in OpenVINO's own format."""

    recovery = Recovery.ACCURACY_CONTROL

    def convert(self, source: Path, folder: Path, dtype: str) -> Path:
        from slimlab.targets.onnx.half import in_dtype

        return in_dtype(source, folder, dtype)

    def quantize(self, source: Path, folder: Path, calibration: Calibration) -> Path:
        from slimlab.targets.openvino.int8 import to_openvino_int8

        return to_openvino_int8(source, folder, calibration)


class ForNcnn(Converter):
    """FP32 and FP16 files in ncnn's own format."""

    packages = ("pnnx",)
    has_int8 = False

    def check_export(self, options: ExportOptions, model: ModelSpec) -> None:
        if options.nms or options.dynamic_batch:
            raise InputError("runtime 'ncnn' has no NMS layer and no batches; export without them")
        if model.is_comparison_only:
            raise InputError(f"runtime 'ncnn' lacks layers that {model.name} needs; choose another runtime")

    def convert(self, source: Path, folder: Path, dtype: str) -> Path:
        from slimlab.targets.ncnn.convert import to_ncnn

        return to_ncnn(source, folder, dtype)


class Host(Target):
    """A machine like the one that slimlab runs on. Its files take pixels and give boxes and scores."""

    name = "host"
    converters = {"onnxruntime": ForOnnxRuntime(), "openvino": ForOpenVino(), "ncnn": ForNcnn()}
    default_runtimes = ("onnxruntime", "openvino")
    decodes_in_file = True

    def int8_scheme(self, reduce_range: bool) -> Int8Scheme:
        return Int8Scheme(reduce_range, symmetric_activations=False, float_predictions=True)

    def prices(self, runtime: str, device: Device, threads: int) -> Prices:
        from slimlab.targets.host.timing_probe import measure_prices

        return measure_prices(runtime, device, threads)
