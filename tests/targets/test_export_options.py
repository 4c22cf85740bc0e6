import cv2
import numpy as np
import onnxruntime
import pytest
import torch

import slimlab
from slimlab.checkpoint.file import load_checkpoint
from slimlab.data.sources import open_dataset
from slimlab.inference.detections import candidates, suppress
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


@pytest.fixture(scope="module")
def wide(dense, tmp_path_factory):
    file = tmp_path_factory.mktemp("wide") / "wide.onnx"
    assert cli("export", dense, "--image-size", "96x64", "-o", file).exit_code == 0
    return file


@pytest.mark.parametrize("zoom", [1, 2, 3])
def test_a_wide_input_gives_the_boxes_of_torch_at_any_scale(zoom, wide, dense, patches):
    """The photo fills the input, so its objects are half as large again as in training."""
    pixels = open_dataset(patches).split("test")[0].picture.read()
    photo = cv2.resize(pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_NEAREST)
    with torch.no_grad():
        images = torch.tensor(pixels).permute(2, 0, 1)[None] / 255
        boxes, scores = load_checkpoint(dense).eval().detect(images)
    best_box = boxes[0, scores[0].amax(dim=1).argmax()].numpy().clip(0, [96, 64, 96, 64])

    found = slimlab.Predictor(wide, confidence=0.001)(photo)
    assert found.scores[0] == pytest.approx(scores.max().item(), abs=1e-3)
    np.testing.assert_allclose(found.boxes_xyxy[0], zoom * best_box, atol=0.1)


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


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("runtimes: ncnn\nfinish: [{shrink: {latency: 0.5}}, export]", "give shrink.macs in its place"),
        ("finish: [{shrink: {latency: 0.5, prices: {depthwise_mac: 1}}}, export]", "would cost nothing"),
        ("finish: [{export: {nms: true}}, {quantize: {dtype: fp16, runtimes: [ncnn]}}]", "no NMS layer"),
        ("model: ssd\nruntimes: ncnn\nfinish: export", "lacks layers that ssd needs"),
        ("model: {width: 0.1}\nruntimes: onnxruntime:azure\nfinish: export", "cannot run this|no provider"),
    ],
)
def test_options_that_do_not_go_together_are_refused_before_training(lines, cause, patches, tmp_path):
    recipe = put(tmp_path / "r.yaml", f"image_size: 64\ntraining: {{max_steps: 1}}\n{lines}")
    with pytest.raises(slimlab.InputError, match=cause):
        slimlab.run(recipe, data=patches, workdir=tmp_path)
    assert list(tmp_path.iterdir()) == [recipe]


def test_an_int8_file_is_well_below_the_fp16_one(results):
    """A weight takes one byte in place of two. Beside the weights there are the graph and the scales."""
    rows = {(row.variant, row.runtime, row.dtype): row for row in results.rows}
    for runtime in ("onnxruntime", "openvino"):
        row = rows["baseline", runtime, "int8"]
        weights = results.path.parent / row.file.replace(".xml", ".bin")
        assert row.params < weights.stat().st_size < 1.2 * row.params
        assert rows["baseline", runtime, "fp16"].size_bytes > 2 * row.params


def test_a_provider_that_cannot_run_the_file_is_no_way_back_to_the_cpu(results, patches):
    file = results.path.parent / results.rows[0].file
    assert slimlab.evaluate(file, patches, runtime="onnxruntime:cpu").ap50 == results.rows[0].ap50
    idle = "azure" if "AzureExecutionProvider" in onnxruntime.get_available_providers() else "absent"
    with pytest.raises(slimlab.InputError, match=r"cannot load it on Azure|no provider"):
        slimlab.Predictor(file, runtime=f"onnxruntime:{idle}")
