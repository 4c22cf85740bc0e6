import os
import subprocess
import sys

import pytest
import torch

import slimlab
from slimlab.checkpoint.file import load_checkpoint
from slimlab.models.families import graph_of
from tests.helpers import cli, put

# In a process of its own, because importing Ultralytics patches torch and OpenCV.
MAKE = """
import torch
from ultralytics.nn import tasks

torch.manual_seed(0)
images = torch.rand(4, 3, 64, 96)
for name in ("yolo11n", "yolo11m", "yolov8n", "yolov8s", "linear", "yolov10n", "yolov8n-p2", "yolo11n-seg"):
    kind = tasks.SegmentationModel if "seg" in name else tasks.DetectionModel
    model = kind(f"{name}.yaml".replace("linear", "yolo11n"), nc=3, verbose=False)
    model.names = {0: "pear", 1: "\\u82f9\\u679c", 2: "plum"}
    if name == "linear":
        model.model[9].cv1.act = torch.nn.Identity()
    for layer in model.modules():
        if isinstance(layer, torch.nn.BatchNorm2d):
            layer.weight.data.uniform_(0.3, 1.2), layer.bias.data.normal_(0.2, 0.3)
            layer.momentum = 1.0
    with torch.no_grad():
        model.train()(images)
        torch.save({"model": None, "ema": model.half(), "train_args": {"imgsz": 300}}, f"{name}.pt")
        if name in ("yolo11n", "yolo11m", "yolov8n", "yolov8s", "linear"):
            torch.save([images, model.float().eval()(images)[0]], f"{name}.expected")
"""


@pytest.fixture(scope="module")
def theirs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ultralytics")
    offline = {"YOLO_OFFLINE": "true", "YOLO_AUTOINSTALL": "false", "YOLO_CONFIG_DIR": str(folder)}
    subprocess.run([sys.executable, "-c", MAKE], cwd=folder, env=os.environ | offline, check=True)
    return folder


@pytest.mark.parametrize("name", ["yolo11n", "yolo11m", "yolov8n", "yolov8s", "linear"])
@torch.no_grad()
def test_outputs_match_theirs(name, theirs, tmp_path):
    model = load_checkpoint(slimlab.import_model(theirs / f"{name}.pt", tmp_path / "model.safetensors"))
    assert (model.card.classes, model.card.image_size) == (["pear", "苹果", "plum"], 320)
    assert "ultralytics" not in sys.modules
    stock = graph_of(model.card.spec.with_switches())
    assert (model.graph.nodes, model.graph.head) == (stock.nodes, stock.head)
    images, expected = torch.load(theirs / f"{name}.expected")
    centres, sizes, scores = expected.transpose(1, 2).split([2, 2, 3], dim=2)
    boxes, ours = model.detect(images)
    torch.testing.assert_close(
        boxes, torch.cat([centres - sizes / 2, centres + sizes / 2], 2), rtol=0, atol=0.02
    )
    torch.testing.assert_close(ours, scores, rtol=1e-3, atol=0)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("yolov10n", "v10Detect head"), ("yolov8n-p2", "P2 or P6"), ("yolo11n-seg", "a SegmentationModel")],
)
def test_other_models_and_tasks_are_refused(name, cause, theirs, tmp_path):
    outcome = cli("import", theirs / f"{name}.pt", "-o", tmp_path / "model.safetensors")
    assert (outcome.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert cause in outcome.stderr


@pytest.mark.parametrize("action", [os.mkdir, torch.save])
def test_code_in_the_file_is_not_run(action, tmp_path):
    class Trap:
        def __reduce__(self):
            return action, (0, str(tmp_path / "sprung"))[action is os.mkdir :]

    torch.save({"model": Trap()}, tmp_path / "best.pt")
    assert cli("import", tmp_path / "best.pt", "-o", tmp_path / "model.safetensors").exit_code == 2
    assert not (tmp_path / "sprung").exists()


def test_a_damaged_file_and_a_wrong_output_are_refused(theirs, tmp_path):
    (tmp_path / "cut.pt").write_bytes((theirs / "yolo11n.pt").read_bytes()[:100_000])
    for file, output, cause in [
        (tmp_path / "cut.pt", "a.safetensors", "cut off"),
        (put(tmp_path / "text.pt", "hello"), "a.safetensors", "not a readable torch file"),
        (tmp_path / "cut.pt", "cut.pt", "replace an input"),
        (theirs / "yolo11n.pt", "last.pt", "end its name in .safetensors"),
    ]:
        with pytest.raises(slimlab.InputError, match=cause):
            slimlab.import_model(file, tmp_path / output)


def test_it_learns_other_classes_and_is_compressed(theirs, patches, tmp_path):
    checkpoint = slimlab.import_model(theirs / "yolov8n.pt", tmp_path / "pears.safetensors", image_size=64)
    changes = {"train.epochs": 40, "shrink.max_steps": 4, "finetune.max_steps": 2, "latency.rounds": 1}
    results = slimlab.compress(checkpoint, patches, max_macs="36M", changes=changes, workdir=tmp_path)
    assert "2 new classes" in results.variants["baseline"].stages[0].summary
    assert results.rows[0].ap50 > 0.7
    assert results.search.met
