"""Runs the examples of the manual as they are written, at smoke size, and checks the manual's links."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import pytest
import yaml
from PIL import Image

from slimlab.results.file import Results
from tests.helpers import CLASSES, cli, write_yolo

ROOT = Path(__file__).parents[1]
GUIDES = ROOT / "docs/guides"
PAGES = [
    *ROOT.glob("*.md"),
    *ROOT.glob("docs/**/*.md"),
    *ROOT.glob("reports/*.md"),
    ROOT / "checkpoints/README.md",
]
CODE_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)

# These need a network, a board or a repository. Any other command must be slimlab's.
SKIPPED_COMMANDS = ("pip install ", "python3 -m venv ", "ssh ", "scp ", "git add ")

SMALL_RUN = ["runtimes=onnxruntime", "training.max_steps=2", "latency.rounds=1", "latency.runs=1"]
SMALL_SETTINGS = {
    "run": [*SMALL_RUN, "image_size=64", "model.width=0.25"],
    "compress": [*SMALL_RUN, "search.max_steps=1"],
}

# In a process of its own, because importing Ultralytics patches torch and OpenCV.
SAVE_BEST_PT = """
import torch
from ultralytics.nn.tasks import DetectionModel

torch.manual_seed(0)
model = DetectionModel("yolov8n.yaml", nc=2, verbose=False)
model.names = {0: "green", 1: "red"}
torch.save({"model": model.half(), "train_args": {"imgsz": 64}}, "best.pt")
"""


def run_command(line):
    line = line.removeprefix("venv/bin/")
    if line.startswith(SKIPPED_COMMANDS):
        return
    program, *arguments = shlex.split(line, comments=True)
    assert program == "slimlab", f"neither run nor skipped: {line}"
    for setting in SMALL_SETTINGS.get(arguments[0], []):
        arguments += ["--set", setting]
    outcome = cli(*arguments)
    assert outcome.exit_code == 0, f"{line}\n{outcome.output}"


def save_yaml(text):
    """Its first line is a comment with the file's name. The script of a CI job is run as well."""
    name = re.match(r"# (\S+)\n", text)[1]
    Path(name).write_text(text, encoding="utf-8")
    if name == ".gitlab-ci.yml":
        for line in yaml.safe_load(text)["gate"]["script"]:
            run_command(line)


def follow(guide):
    """Does what each code block of a guide says, in the current folder."""
    for language, text in CODE_BLOCK.findall((GUIDES / guide).read_text(encoding="utf-8")):
        if language == "sh":
            for line in text.splitlines():
                run_command(line)
        elif language == "yaml":
            save_yaml(text)
        else:
            assert language == "python", f"{guide} has a block that is not run:\n{text}"
            exec(text, {})


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """A user's folder after the first guide."""
    folder = tmp_path_factory.mktemp("guides")
    with chdir(folder):
        write_yolo(Path("photos"))
        shutil.copytree("photos/images/test", "new_photos")
        with Image.open(min(Path("new_photos").iterdir())) as photo:
            photo.save("photo.jpg")
        follow("train.md")
    return folder


@pytest.fixture(scope="module")
def shrunk(trained):
    """The same folder after the second guide, with an Ultralytics project's files."""
    with chdir(trained):
        offline = {"YOLO_OFFLINE": "true", "YOLO_AUTOINSTALL": "false", "YOLO_CONFIG_DIR": str(trained)}
        subprocess.run([sys.executable, "-c", SAVE_BEST_PT], env=os.environ | offline, check=True)
        splits = {split: f"photos/images/{split}" for split in ("train", "val", "test")}
        Path("data.yaml").write_text(yaml.safe_dump(splits | {"names": CLASSES}))
        follow("shrink.md")
    return trained


def test_every_guide_has_a_test():
    assert {guide.stem for guide in GUIDES.iterdir()} == {"train", "shrink", "board", "ci", "paper"}


@pytest.mark.parametrize("line", ["rsync -a reports pi:", "slimlab compare --no-such-option"])
def test_an_unknown_or_wrong_command_fails(line):
    with pytest.raises(AssertionError, match=line):
        run_command(line)


def test_from_photos_to_a_model(trained):
    assert (trained / "reports/photos/report.html").is_file()
    assert any((trained / "reports/data-photos").iterdir())
    counted_photos = (trained / "found/counts.csv").read_text().splitlines()[1:]
    assert len(counted_photos) == len(list((trained / "new_photos").iterdir()))


def test_from_a_trained_model_to_a_smaller_one(shrunk):
    assert (shrunk / "reports/compress/report.html").is_file()
    assert (shrunk / "checkpoints/small/compressed/int8.onnx").stat().st_size <= 500_000


def test_onto_a_board(shrunk, monkeypatch):
    monkeypatch.chdir(shrunk)
    follow("board.md")
    assert "ms on pi5" in cli("compare", "reports/compress", "--format", "markdown").stdout


def test_into_ci(trained, monkeypatch):
    monkeypatch.chdir(trained)
    follow("ci.md")
    assert "<testcase" in Path("gate.xml").read_text()
    assert "slim" in Path("gate.md").read_text()


def test_into_a_paper(trained, monkeypatch):
    monkeypatch.chdir(trained)
    follow("paper.md")
    assert list(Results.read(Path("reports/paper")).variants) == ["baseline", "slim", "dense_long"]
    assert r"\toprule" in Path("table.tex").read_text()
    assert {".svg", ".png"} <= {figure.suffix for figure in Path("figures").iterdir()}


def printed_by(program):
    """The arguments of each call of `print`."""
    calls = []
    exec(program, {"print": lambda *values: calls.append(values)})
    return calls


def test_the_deployment_examples_find_the_same_objects(results, patches, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(patches.parent / "checkpoints/small/baseline/int8.onnx", "int8.onnx")
    with Image.open(min((patches / "images/test").iterdir())) as photo:
        photo.save("photo.jpg")
    blocks = CODE_BLOCK.findall((ROOT / "docs/deployment.md").read_text(encoding="utf-8"))
    with_slimlab, without = [printed_by(text) for language, text in blocks if language == "python"]

    assert {name for name, _, _ in with_slimlab} == set(CLASSES)
    with_slimlab.sort(key=lambda found: CLASSES.index(found[0]))
    for (name, score, box), (class_id, plain_score, plain_box) in zip(with_slimlab, without, strict=True):
        assert name == CLASSES[class_id]
        assert score == pytest.approx(plain_score)
        assert box == pytest.approx(plain_box, abs=0.001)


def prose_of(page):
    return CODE_BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)$", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_and_anchor_resolves(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / (path or page.name)
        assert target.exists(), link
        assert not anchor or anchor in anchors_of(target), link
