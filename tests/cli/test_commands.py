import json
import shutil

import pytest

import slimlab
from slimlab.data.sources import open_dataset
from slimlab.recipe.file import shipped_recipes
from slimlab.recipe.plan import make_plan
from tests.helpers import cli, put


@pytest.fixture
def slim(results):
    return results.path.parents[2] / "checkpoints/small/slim0.5"


@pytest.mark.parametrize("name", shipped_recipes())
def test_each_shipped_recipe_plans_on_its_own_scenes(name):
    plan = make_plan(name, {})
    assert plan.variants[0].name == "baseline"
    assert open_dataset(plan.data).synthetic


def test_a_dry_run_writes_nothing(patches, tmp_path):
    outcome = cli(
        "run", "tea_bud", "--data", patches, "--workdir", tmp_path, "--dry-run", "--set=image_size=64"
    )
    assert outcome.exit_code == 0
    assert "shrink" in outcome.stdout
    assert "Estimated time: " in outcome.stdout
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("psyllid", ["model.width=0.25"]),
        ("apple_flower", ["model.width=0.25"]),
        ("tea_bud", []),
        ("tea_variety", ["model.backbone=mobilenet_v3", "model.width=0.25", "train.freeze_stages=2"]),
    ],
)
def test_each_study_runs_to_its_slimmed_int8_file(name, changes, patches, tmp_path):
    changes = [*changes, "image_size=64", "runtimes=onnxruntime", "shrink.latency=null", "shrink.macs=0.8"]
    options = "--data", patches, "--workdir", tmp_path, "--smoke", "--variant=slim"
    assert cli("run", name, *options, *(f"--set={change}" for change in changes)).exit_code == 0
    (run,) = slimlab.compare(tmp_path, dtype="int8")
    assert run.rows[0].macs < 0.82 * run.results.variants["slim"].stages[0].facts["macs"]


def test_the_sugarcane_study_runs(patches, tmp_path):
    """At its smallest, and with one of its MobileNets."""
    changes = ["image_size=64", "runtimes=onnxruntime"]
    changes.append("variants.mobilenet.sweep={model.backbone: [mobilenet_v3]}")
    before = sorted(patches.rglob("*"))
    outcome = cli(
        "run",
        "sugarcane_paper",
        "--data",
        patches,
        "--workdir",
        tmp_path,
        "--smoke",
        *(f"--set={c}" for c in changes),
    )
    assert outcome.exit_code == 0
    rows = json.loads((tmp_path / "reports" / "sugarcane_paper-smoke" / "results.json").read_text())["rows"]
    assert {row["variant"] for row in rows if row["dtype"] == "int8"} == {
        "baseline",
        "slim0.6",
        "mobilenet_v3",
    }
    assert "ratio 0.6 asked" in outcome.stderr
    assert "ratio 0.6 asked" not in outcome.stdout
    assert sorted(patches.rglob("*")) == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--data absent", "absent: no such file"),
        ("--data builtin:cane", "did you mean 'builtin:sugarcane'"),
        ("--set epochs", "KEY=VALUE"),
        ("--set epochs=3", "unknown key 'epochs'"),
        ("--set finetune.epochs=0", "epochs"),
        ("--set image_size.x=3", "has no keys"),
        ("--device tpu", "unknown device"),
        ("--device cuda:99", "CUDA devices"),
        ("--set model={backbone:[]}", "backbone"),
        (
            "--set model.backbone=mobilenet_v1 --set model.width=1 --set model.pretrained=a.safetensors",
            "no such file",
        ),
    ],
)
def test_bad_input_fails_before_any_work(arguments, cause, recipe, tmp_path):
    outcome = cli("run", recipe, "--workdir", tmp_path, *arguments.split())
    assert outcome.exit_code == 2
    assert cause in outcome.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_cut_off_test_photo_fails_before_any_work(recipe, patches, tmp_path):
    photo = shutil.copytree(patches, tmp_path / "data") / "images/test/27.png"
    photo.write_bytes(photo.read_bytes()[:2000])
    outcome = cli("run", recipe, "--data", tmp_path / "data", "--workdir", tmp_path / "work")
    assert outcome.exit_code == 2
    assert "27.png: not a readable image" in outcome.stderr
    assert not (tmp_path / "work").exists()


def test_a_work_folder_that_is_a_file(recipe, tmp_path):
    outcome = cli("run", recipe, "--workdir", put(tmp_path / "file", ""))
    assert outcome.exit_code == 2
    assert "cannot write there" in outcome.stderr


def test_eval_repeats_each_row_of_the_results(results, patches):
    for row in results.rows[6:]:
        outcome = cli(
            "eval", results.path.parent / row.file, "--data", patches, "--runtime", row.runtime, "--json"
        )
        figures = json.loads(outcome.stdout)
        for key in ("ap50", "ap", "precision", "recall", "params", "macs", "size_bytes"):
            assert figures[key] == getattr(row, key)


def test_a_checkpoint_scores_like_its_export(slim, patches):
    torch, onnx = (
        json.loads(cli("eval", slim / name, "--data", patches, "--split", "val", "--json").stdout)
        for name in ("model.safetensors", "fp32.onnx")
    )
    assert torch["ap"] == pytest.approx(onnx["ap"], abs=0.005)
    assert (torch["runtime"], torch["images"]) == ("torch", 6)


def test_eval_matches_classes_by_name(slim, patches, tmp_path):
    swapped = shutil.copytree(patches, tmp_path / "swapped")
    for path in swapped.glob("labels/test/*.txt"):
        put(path, "".join(f"{1 - int(line[0])}{line[1:]}\n" for line in path.read_text().splitlines()))
    put(swapped / "data.yaml", "names: [red, green]")
    tables = [
        cli("eval", slim / "int8.onnx", "--data", data).stdout.splitlines()[1:] for data in (patches, swapped)
    ]
    assert tables[0] == tables[1] != []
    put(swapped / "data.yaml", "names: [red, blue]")
    assert "has the class 'blue'" in cli("eval", slim / "int8.onnx", "--data", swapped).stderr


def test_inspect_a_built_in_model():
    figures = json.loads(cli("inspect", "yolov4-tiny", "--classes", 80, "--image-size", 416, "--json").stdout)
    assert figures["params"] == 6_056_606  # as Darknet counts it
    assert [layer["output_shape"] for layer in figures["layers"][-2:]] == [[1, 255, 26, 26], [1, 255, 13, 13]]


@pytest.mark.parametrize("name", ["model.safetensors", "int8.onnx", "int8.xml"])
def test_inspect_a_file(name, slim):
    outcome = cli("inspect", slim / name)
    assert "21x4x4" in outcome.stdout
    assert f"\n{slim / name}: 2 classes, 64 px" in outcome.stdout


def test_export_at_another_size(slim, tmp_path):
    assert (
        cli("export", slim / "model.safetensors", "--image-size", 96, "-o", tmp_path / "m.onnx").exit_code
        == 0
    )
    large, small = (
        json.loads(cli("inspect", f, "--json").stdout) for f in (tmp_path / "m.onnx", slim / "fp32.onnx")
    )
    assert (large["params"], large["macs"]) == (small["params"], small["macs"] * 2.25)


@pytest.mark.parametrize("name", ["a.onnx", "a.xml", "a.safetensors", "a.pt"])
@pytest.mark.parametrize("content", ["", "not a model"])
def test_a_file_that_is_no_model(name, content, patches, tmp_path):
    path = put(tmp_path / name, content)
    for arguments in (["inspect"], ["eval", "--data", patches], ["export", "-o", tmp_path / "out.onnx"]):
        outcome = cli(*arguments, path)
        assert outcome.exit_code == 2
        assert name in outcome.stderr
