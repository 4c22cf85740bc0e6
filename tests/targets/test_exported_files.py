import json
from collections import Counter
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import openvino
import pytest

import slimlab


def file_of(results, dtype, runtime="onnxruntime"):
    (row,) = [r for r in results.rows if (r.variant, r.dtype, r.runtime) == ("slim0.5", dtype, runtime)]
    return results.path.parent / row.file


@pytest.mark.parametrize("dtype", ["fp32", "fp16", "int8"])
def test_an_onnx_file_stands_alone(dtype, results):
    content = file_of(results, dtype).read_bytes()
    onnx.checker.check_model(content, full_check=True)
    session = onnxruntime.InferenceSession(content)
    boxes, scores = session.run(["boxes", "scores"], {"images": np.zeros((1, 64, 64, 3), np.uint8)})
    assert (boxes.shape, scores.shape, boxes.dtype) == ((1, 60, 4), (1, 60, 2), np.float32)
    metadata = {
        key: json.loads(value)
        for key, value in session.get_modelmeta().custom_metadata_map.items()
        if "." not in key
    }
    assert (metadata["classes"], metadata["preprocessing"]["channels"]) == (["green", "red"], "RGB")
    assert 0 < metadata["confidence"] < 1


def test_no_file_names_a_folder_of_this_machine(results):
    folders = [str(Path(slimlab.__file__).parent), str(results.path.parents[2]), "site-packages"]
    files = [results.path, results.path.with_name("report.html")]
    files += (results.path.parents[2] / "checkpoints/small/slim0.5").glob("*.*")
    assert len(files) == 8
    assert [
        file.name for file in files if any(folder.encode() in file.read_bytes() for folder in folders)
    ] == []


def test_onnxruntime_runs_all_but_the_prediction_convs_in_int8(results, tmp_path):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(tmp_path / "optimised.onnx")
    onnxruntime.InferenceSession(file_of(results, "int8"), options)
    kinds = Counter(node.op_type for node in onnx.load(tmp_path / "optimised.onnx").graph.node)
    assert (kinds["QLinearConv"], kinds["Conv"], kinds["QuantizeLinear"]) == (22, 2, 0)


def test_openvino_runs_its_convs_in_int8(results):
    compiled = openvino.Core().compile_model(file_of(results, "int8", "openvino"), "CPU")
    layers = [op.get_rt_info() for op in compiled.get_runtime_model().get_ops()]
    convs = [
        info["runtimePrecision"].astype(str)
        for info in layers
        if info["layerType"].astype(str) == "Convolution"
    ]
    assert len(convs) == 24
    assert set(convs) <= {"u8", "i8"}


def test_quantized_files_are_smaller_and_still_find_the_objects(results):
    for row in results.rows:
        full = next(other for other in results.rows if other.variant == row.variant)
        assert (row.params, row.macs) == (full.params, full.macs)
        assert row.ap50 > 0.7
        weights = results.path.parent / row.file.replace(".xml", ".bin")
        assert weights.stat().st_size <= full.size_bytes * {"fp32": 1, "fp16": 0.55, "int8": 0.4}[row.dtype]
