import copy

import numpy as np
import onnx
import pytest
import torch

import slimlab
from slimlab.compression.fake_quant import start_rounding, without_rounding
from slimlab.inference.sessions.onnxruntime import OnnxSession
from slimlab.models.fusion import fused
from slimlab.targets.onnx.export import export_onnx
from slimlab.targets.onnx.graph import read_onnx
from slimlab.targets.onnx.qdq import to_qdq
from slimlab.training.batches import to_device
from tests.helpers import lively_model, put, textured


def test_the_simulation_rounds_as_coarsely_as_the_file(tmp_path):
    model = fused(lively_model(width=0.1))
    images = np.stack([textured(seed)[:64, :64] for seed in range(16)])
    rounding = copy.deepcopy(model)
    start_rounding(rounding, reduce_range=True)
    batch = to_device(torch.from_numpy(images), torch.device("cpu"))
    with torch.no_grad():
        simulated = rounding.detect(batch)[1].numpy()
        on_grid = without_rounding(rounding, model).detect(batch)[1].numpy()

    path = tmp_path / "model.onnx"
    export_onnx(model, path)
    int8 = to_qdq(read_onnx(path), [image.copy for image in images], True)
    session = OnnxSession(int8.SerializeToString(), path)
    real = np.concatenate([session(image[None])[1] for image in images])
    assert (simulated - on_grid).std() == pytest.approx((real - on_grid).std(), rel=0.2)


@pytest.mark.parametrize("symmetric", [False, True])
@pytest.mark.parametrize("float_predictions", [False, True])
@torch.no_grad()
def test_the_predictions_are_rounded_as_the_scheme_says(symmetric, float_predictions):
    model = fused(lively_model(width=0.1))
    head = next(layer for layer in model.modules() if layer in model.prediction_convs())
    (name,) = [name for name, layer in model.named_modules() if layer is head]
    start_rounding(model, False, symmetric, float_predictions)
    outputs = []
    for layer in (head, model.get_submodule(name)):
        layer.register_forward_hook(lambda _layer, _inputs, output: outputs.append(output))
    model(torch.rand(2, 3, 64, 64))

    exact, rounded = outputs
    step = exact.abs().max() / 127 if symmetric else (exact.max() - exact.min()) / 255
    expected = exact if float_predictions else (exact / step).round() * step
    torch.testing.assert_close(rounded, expected)


RECIPE = """
runtimes: onnxruntime
latency: {rounds: 1, runs: 1}
finish: [export, quantize]
variants:
  baseline: {then: fuse}
  aware: {then: {qat: {epochs: 4}}}
  wild: {then: {qat: {epochs: 1, learning_rate: 0.05}}}
"""


@pytest.fixture(scope="module")
def run(results, patches, tmp_path_factory):
    folder = tmp_path_factory.mktemp("qat")
    dense = results.path.parent / results.variants["baseline"].checkpoint
    recipe = put(folder / "qat.yaml", f"stages: {{load: {{checkpoint: {dense}}}}}{RECIPE}")
    return slimlab.run(recipe, data=patches, workdir=folder)


def int8_row(run, variant):
    return next(row for row in run.rows if (row.variant, row.dtype) == (variant, "int8"))


def test_the_figures_of_qat_are_those_of_int8_files(run):
    stage = run.variants["aware"].stages[1]
    plain = int8_row(run, "baseline")
    aware = int8_row(run, "aware")
    assert (stage.facts["history"][0]["ap50"], stage.facts["history"][0]["ap"]) == (
        plain.val_ap50,
        plain.val_ap,
    )
    assert (stage.facts["kept"]["ap50"], stage.facts["kept"]["ap"]) == (aware.val_ap50, aware.val_ap)
    assert f"val AP50 {100 * aware.val_ap50:.1f} " in stage.summary


def test_qat_that_does_harm_gives_the_file_of_plain_quantization(run):
    history = run.variants["wild"].stages[1].facts["history"]
    assert history[-1]["ap50"] < history[0]["ap50"]
    plain, wild = (onnx.load(run.path.parent / int8_row(run, name).file) for name in ("baseline", "wild"))
    assert wild.graph.initializer == plain.graph.initializer
