"""A program that follows the manual of the first release keeps working. These lists only ever grow."""

import inspect
from pathlib import Path

import numpy as np
import pytest

import slimlab
from slimlab.api.evaluating import Evaluation
from slimlab.api.inspecting import Inspection
from slimlab.core.progress import Progress
from slimlab.inference.metadata import Metadata
from slimlab.results.file import Results
from tests.gating.small_models import onnx_of_size

STORED_RESULTS = Path(__file__).parents[1] / "stored/results-1.json"

# Before the star are the positional arguments in their order, and after it the keywords.
SIGNATURES = {
    "Predictor": "model * runtime threads confidence",
    "bench": "results output * name threads runtime progress",
    "cache": "workdir * keep",
    "check_data": "data * output split progress",
    "clean_cache": "items workdir * keep",
    "compare": "results * variant dtype runtime max_size max_latency max_macs max_ap_drop min_ap50 sort best",
    "compress": "model data * max_ap_drop max_size max_latency max_macs changes workdir device progress",
    "convert_data": "data output * to split progress",
    "evaluate": "model data * split runtime progress",
    "export": "checkpoint output * image_size dynamic_batch nms",
    "gate": (
        "target * max_size max_params max_macs min_ap50 min_ap baseline max_growth max_ap_drop max_slowdown "
        "variant dtype runtime update_baseline"
    ),
    "get_data": "name output * url progress",
    "import_model": "file output * weights names image_size",
    "init": "data output * progress",
    "inspect": "model * classes image_size",
    "plan": "recipe * data changes variants workdir device smoke progress",
    "predict": "model source output * confidence runtime pictures progress",
    "render": "runs format * width figures",
    "run": "recipe * data changes variants workdir device smoke ray ray_cpus progress",
    "use_factory": "factory *",
}


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_function_takes_its_released_arguments(name):
    positional, keywords = map(str.split, SIGNATURES[name].split("*"))
    parameters = inspect.signature(getattr(slimlab, name)).parameters
    by_position = [key for key, one in parameters.items() if one.kind != one.KEYWORD_ONLY]
    required = {key for key, one in parameters.items() if one.default is one.empty}
    assert name in slimlab.__all__
    assert by_position[: len(positional)] == positional
    assert set(keywords) <= set(parameters)
    assert required <= {*positional, *keywords}


def test_the_errors():
    assert issubclass(slimlab.InputError, slimlab.SlimlabError)
    results = Results.read(STORED_RESULTS)
    error = slimlab.VariantsFailed({"slim": "the loss is NaN"}, results)
    assert isinstance(error, slimlab.SlimlabError)
    assert error.results is results


@pytest.mark.parametrize(
    ("method", "arguments"),
    [
        ("begin", ["title"]),
        ("update", ["done", "total", "detail"]),
        ("end", ["summary"]),
        ("note", ["message"]),
    ],
)
def test_progress_has_the_methods_that_a_subclass_overrides(method, arguments):
    assert list(inspect.signature(getattr(Progress(), method)).parameters) == arguments


def test_the_attributes_of_results():
    results = Results.read(STORED_RESULTS)
    row = min(results.rows, key=lambda row: row.size_bytes)
    assert (results.path.parent / row.file).suffix == ".onnx"
    assert results.failed == {}
    table = slimlab.render(slimlab.compare(results.path, sort="latency"), "markdown")
    assert f"| {row.variant} | {row.dtype}" in table


def test_the_attributes_of_a_verdict_an_evaluation_and_an_inspection(tmp_path):
    model = tmp_path / "model.onnx"
    model.write_bytes(onnx_of_size(1000))
    assert slimlab.gate(model, max_size="2MB").passed is True
    assert "ap50" in Evaluation.model_fields
    assert {"pinned", "prunable_share"} <= Inspection.model_fields.keys()


class OneBoxSession:
    metadata = Metadata(classes=["apple"], image_size=32)

    def __call__(self, images):
        return np.float32([[[4, 4, 20, 20]]]), np.float32([[[0.75]]])


def test_the_attributes_of_a_predictor_and_of_what_it_finds():
    predictor = slimlab.Predictor(OneBoxSession(), confidence=0.5)
    found = predictor(np.zeros((32, 32, 3), np.uint8))
    assert found.boxes_xyxy.tolist() == [[4, 4, 20, 20]]
    assert found.scores.tolist() == [0.75]
    assert [predictor.classes[class_id] for class_id in found.class_ids] == ["apple"]
