"""No model is scored on what it trained on, and it reads pixels as it did in training."""

import json
import shutil
from pathlib import Path

import cv2
import numpy as np
import onnx
import pytest
from PIL import Image

import slimlab
from slimlab.checkpoint.header import read_header
from slimlab.data.dataset import SPLITS, Dataset
from slimlab.data.formats.detect import read_labels
from slimlab.recipe.plan import make_plan
from slimlab.stages.load import data_fields
from tests.data.test_bit_depth import write_12_bit_set
from tests.helpers import cli, put, scenes, write_yolo

FORMAT_1 = Path(__file__).parents[1] / "stored/checkpoint-1.safetensors"
HELD_OUT_IN_0_1 = {
    "val": ["09.png", "23.png", "24.png"],
    "test": ["05.png", "17.png", "25.png"],
}  # of the scenes


def file_of(results, suffix):
    if suffix == ".safetensors":
        return results.path.parent / results.variants["slim0.5"].checkpoint
    return results.path.parent / next(row.file for row in results.rows[::-1] if row.file.endswith(suffix))


def as_one_folder(root):
    """All 28 scenes under other names and in another format, with no split."""
    write_yolo(root / "old")
    for _, name, image, _ in scenes():
        put(root / f"all/x{99 - int(name)}.bmp", image)
        shutil.copy(next(root.glob(f"old/labels/*/{name}.txt")), root / f"all/x{99 - int(name)}.txt")
    put(root / "all/classes.txt", "green\nred")
    return root / "all"


@pytest.mark.parametrize("suffix", [".safetensors", ".onnx", ".xml"])
def test_training_photos_never_score_a_model_under_any_name(suffix, results, tmp_path):
    folder = as_one_folder(tmp_path).rename(tmp_path / "test")
    evaluation = slimlab.evaluate(file_of(results, suffix), folder)
    assert (evaluation.images, evaluation.left_out) == (12, {"seen": 16})


def test_with_nothing_unseen_it_says_what_it_needs(results, patches):
    outcome = cli("eval", file_of(results, ".onnx"), "--data", patches / "images/train")
    assert outcome.exit_code == 2
    assert "give labelled photos that the model has not seen" in outcome.stderr


def test_one_splits_folder_is_scored_whole(results, patches):
    model = file_of(results, ".onnx")
    alone, in_its_set = (slimlab.evaluate(model, data) for data in (patches / "images/test", patches))
    assert (alone.images, alone.ap) == (6, in_its_set.ap)


def test_a_model_that_cannot_tell_takes_train_as_seen(tmp_path):
    folder = as_one_folder(tmp_path)
    for command in ("eval", "compress"):
        outcome = cli(
            command, FORMAT_1, "--data", folder, *(["--workdir", tmp_path] if command != "eval" else [])
        )
        assert (outcome.exit_code, "into a folder called val or test" in outcome.stderr) == (2, True)
    config = put(tmp_path / "old/data.yaml", "train: images/train\nval: images/val\nnames: [green, red]")
    assert sum(slimlab.evaluate(FORMAT_1, config, split=split).images for split in ("val", "test")) == 6


def test_a_format_1_models_split_is_rebuilt_while_its_results_prove_it(tmp_path):
    root = write_yolo(tmp_path / "set")
    put(root / "data.yaml", "names: [green, red]")
    for path in list(root.glob("*/*/*")):
        path.rename(path.parent.parent / path.name)
    model = tmp_path / "checkpoints/old/baseline/model.safetensors"
    model.parent.mkdir(parents=True)
    shutil.copy(FORMAT_1, model)
    stage = {"stage": "train", "summary": "", "seconds": 1, "options": {}, "facts": {}}
    variant = {"model": {}, "image_size": 64, "seed": 0, "checkpoint": str(model), "stages": [stage]}
    data = {
        "name": "set",
        "synthetic": False,
        "classes": [],
        "images": {},
        "fingerprint": fingerprint_of(root),
    }
    results = {"format": 1, "rows": [], "data": data, "variants": {"baseline": variant}}
    put(tmp_path / "reports/old/results.json", json.dumps(results))

    recipe = put(tmp_path / "r.yaml", f"data: set\nstages: [load: {{checkpoint: {model}}}]")
    dataset = make_plan(recipe, {}).open_dataset()
    assert {
        split: [s.picture.name for s in dataset.splits[split]] for split in HELD_OUT_IN_0_1
    } == HELD_OUT_IN_0_1
    assert data_fields(dataset, [read_header(model)[0]])["seen"].complete
    assert slimlab.evaluate(model, root).images == 3

    for path in list(root.glob("*/*.*")):
        path.rename(path.with_name(f"x{path.name}"))
    with pytest.raises(slimlab.InputError, match="does not tell which photos it was trained on"):
        slimlab.evaluate(model, root)


def fingerprint_of(root):
    """It covers the bytes of the PNG files, which depend on the zlib that wrote them."""
    samples = read_labels(root)[1].samples[None]
    split_of = {name: split for split, names in HELD_OUT_IN_0_1.items() for name in names}
    splits = {
        split: [s for s in samples if split_of.get(s.picture.name, "train") == split] for split in SPLITS
    }
    return Dataset("set", ["green", "red"], splits).fingerprint


def test_a_model_can_start_on_unsplit_photos_of_other_classes(tmp_path):
    folder = as_one_folder(tmp_path)
    put(folder / "classes.txt", "pear\nplum")
    assert slimlab.plan(put(tmp_path / "r.yaml", f"model: {FORMAT_1}\ndata: all"), workdir=tmp_path)


def test_a_class_is_not_lost_in_silence(tmp_path):
    put(write_yolo(tmp_path / "set") / "data.yaml", "names: [green]")
    for labels in tmp_path.glob("set/labels/*/*"):
        put(labels, labels.read_text().splitlines()[0])
    with pytest.raises(slimlab.InputError, match="would lose the class 'red'"):
        slimlab.compress(FORMAT_1, tmp_path / "set", workdir=tmp_path)
    recipe = put(
        tmp_path / "r.yaml", f"data: set\nstages: [load: {{checkpoint: {FORMAT_1}, drop_classes: true}}]"
    )
    assert slimlab.plan(recipe, workdir=tmp_path)[0].stage.name == "load"


@pytest.fixture(scope="module")
def deep_run(results, tmp_path_factory):
    """The trained model on its own scenes at 12 bits, where one test photo is a mirrored training photo."""
    root = write_12_bit_set(tmp_path_factory.mktemp("deep") / "set")
    mirrored = cv2.imread(str(root / "images/train/03.png"), cv2.IMREAD_UNCHANGED)[:, ::-1]
    cv2.imwrite(str(root / "images/test/27.png"), mirrored)
    recipe = f"""
data: set
runtimes: onnxruntime
latency: {{rounds: 1}}
stages: [load: {{checkpoint: {file_of(results, ".safetensors")}}}]
finish: [export]
"""
    return slimlab.run(put(root.parent / "deep.yaml", recipe), workdir=root.parent), root


def test_results_and_report_count_the_twins(deep_run):
    run, _ = deep_run
    assert (run.data.images["test"], run.data.left_out) == (5, {"test": {"twins": 1}})
    assert all("twin" in run.path.with_name(name).read_text() for name in ("table.md", "report.html"))


def test_the_pixel_range_travels_in_the_model(deep_run, tmp_path):
    run, _ = deep_run
    model = run.path.parent / run.rows[0].file
    dim = next(scenes())[2] // 2  # by itself it would pass for 11 bits
    deep = (dim / 255 * 4095).round().astype(np.uint16)
    cv2.imwrite(str(tmp_path / "dim.png"), deep[..., ::-1])
    predictor = slimlab.Predictor(model, confidence=0.001)
    (predicted,) = slimlab.predict(model, tmp_path / "dim.png", tmp_path / "out", confidence=0.001).images
    assert (
        predicted.found.scores.tolist()
        == predictor(deep).scores.tolist()
        == predictor(dim).scores.tolist()
        != []
    )


def test_a_loaded_model_still_remembers(deep_run, results):
    run, _ = deep_run
    before = read_header(file_of(results, ".safetensors"))[0].seen
    assert read_header(run.path.parent / run.variants["baseline"].checkpoint)[0].seen == before
    assert before.complete


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *[("classes", value) for value in ("red", [], ["one"], [1, 2], None)],
        *[("image_size", value) for value in ("64", 96, -1, 10**9)],
        *[("confidence", value) for value in ("high", None, 7)],
        ("input_wh", [64]),
        ("tiling", {"size": 40.5}),
        ("split", []),
        ("seen", {"complete": True, "sketches": "abc"}),
        ("pixel_range", {"black": 1, "white": 1}),
    ],
)
def test_edited_metadata_ends_in_one_line(key, value, results, tmp_path):
    model = onnx.load(file_of(results, ".onnx"))
    entries = {entry.key: entry.value for entry in model.metadata_props}
    onnx.helper.set_model_props(model, entries | {key: json.dumps(value)})
    onnx.save(model, tmp_path / "edited.onnx")
    Image.fromarray(next(scenes())[2]).save(tmp_path / "a.png")
    outcome = cli("predict", tmp_path / "edited.onnx", tmp_path / "a.png", "-o", tmp_path / "out")
    assert (outcome.exit_code, outcome.stderr.count("\n"), "metadata" in outcome.stderr) == (2, 1, True)
