import numpy as np
import onnxruntime
import pytest

import slimlab
from slimlab.core.detections import candidates, suppress
from slimlab.data.sources import open_dataset
from tests.helpers import cli, put

RECIPE = """
stages: {{load: {{checkpoint: {}}}}}
latency: {{rounds: 1}}
finish:
  - fuse
  - export: {{image_size: 64x96, dynamic_batch: true, nms: true}}
  - quantize: {{dtype: fp16}}
  - quantize
"""


@pytest.fixture(scope="module")
def dense(results):
    return results.path.parent / results.variants["baseline"].checkpoint


def test_all_three_options_hold_through_quantization(dense, patches, tmp_path):
    changes = {"variants": {"baseline": {}}}
    run = slimlab.run(
        put(tmp_path / "r.yaml", RECIPE.format(dense)), data=patches, changes=changes, workdir=tmp_path
    )
    assert len({row.macs for row in run.rows}) == 1
    assert all(row.ap50 > 0.5 for row in run.rows)
    inputs = slimlab.Predictor(run.path.parent / run.rows[0].file).inputs
    photos = np.concatenate([next(inputs(s.picture.read())) for s in open_dataset(patches).split("test")[:3]])
    assert photos.shape == (3, 96, 64, 3)
    for row in (row for row in run.rows if row.runtime == "onnxruntime"):
        session = onnxruntime.InferenceSession(run.path.parent / row.file)
        boxes, scores, detections = session.run(None, {"images": photos})
        assert len(detections) >= 3
        for index in range(3):
            found = suppress(candidates(boxes[index], scores[index], row.confidence, 100), row.nms_iou, 100)
            expected = np.column_stack([found.boxes_xyxy, found.scores, found.class_ids])
            assert sorted(detections[detections[:, 0] == index, 1:].tolist()) == sorted(expected.tolist())


def test_a_wide_input_finds_what_a_square_one_does_without_its_padding(dense, patches, tmp_path):
    assert cli("export", dense, "--image-size", "96x64", "-o", tmp_path / "wide.onnx").exit_code == 0
    predictor, sample = slimlab.Predictor(tmp_path / "wide.onnx"), open_dataset(patches).split("train")[0]
    photo = np.pad(sample.picture.read(), [(0, 0), (48, 0), (0, 0)], constant_values=40)  # at its usual scale
    assert next(predictor.inputs(photo)).shape == (1, 64, 96, 3)
    errors = predictor(photo).boxes_xyxy[0] - [48, 0, 48, 0] - sample.boxes_xyxy
    assert np.abs(errors).max(axis=1).min() < 10


@pytest.mark.parametrize("size", ["100x64", "64x", "64x64x64", "wide"])
def test_a_bad_size(size, dense, tmp_path):
    outcome = cli("export", dense, "--image-size", size, "-o", tmp_path / "a.onnx")
    assert (outcome.exit_code, "image_size" in outcome.stderr) == (2, True)


def test_ncnn_is_measured_beside_onnx_runtime(dense, patches, tmp_path):
    recipe = (
        f"stages: {{load: {{checkpoint: {dense}}}}}\nruntimes: [onnxruntime, ncnn]\nlatency: {{rounds: 1}}\n"
    )
    recipe += "finish: [fuse, export, {quantize: {dtype: fp16}}, quantize]"
    run = slimlab.run(put(tmp_path / "r.yaml", recipe), data=patches, workdir=tmp_path)
    rows = {(row.runtime, row.dtype): row for row in run.rows}
    full, half, reference = rows["ncnn", "fp32"], rows["ncnn", "fp16"], rows["onnxruntime", "fp32"]
    assert (len(rows), full.params, full.macs) == (5, reference.params, reference.macs)
    assert half.size_bytes < 0.55 * full.size_bytes
    assert [full.ap, half.ap] == pytest.approx([reference.ap] * 2, abs=0.03)
    assert slimlab.evaluate(run.path.parent / full.file, patches).runtime == "ncnn"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("runtimes=onnxruntime:tensorrt", "has no provider 'tensorrt'"),
        ("runtimes=openvino:cuda", "unknown runtime"),
        ("runtimes=ncnn", "no INT8 files for ncnn"),
        ("model=ssd", "ssd is only for comparison, and cannot take sparsify"),
    ],
)
def test_what_cannot_work_is_refused_when_the_plan_is_made(change, cause, recipe, tmp_path):
    outcome = cli("run", recipe, "--set", change, "--workdir", tmp_path)
    assert (outcome.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert cause in outcome.stderr


def test_a_provider_that_cannot_run_the_file_is_no_way_back_to_the_cpu(results, patches):
    file = results.path.parent / results.rows[0].file
    assert slimlab.evaluate(file, patches, runtime="onnxruntime:cpu").ap50 == results.rows[0].ap50
    idle = "azure" if "AzureExecutionProvider" in onnxruntime.get_available_providers() else "absent"
    with pytest.raises(slimlab.InputError, match=r"cannot load it on Azure|no provider"):
        slimlab.Predictor(file, runtime=f"onnxruntime:{idle}")
