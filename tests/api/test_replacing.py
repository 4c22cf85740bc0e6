"""`import`, `export`, `init` and `data check` beside a user's files."""

from pathlib import Path

import pytest

import slimlab
from slimlab.checkpoint.file import save_checkpoint
from slimlab.targets.onnx import export
from tests.helpers import OWN_MODEL, cli, new_model, put, write_yolo


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(export, "export_onnx", lambda _model, path, _options: path.write_text("exported"))
    save_checkpoint(new_model(name="yolov4-tiny", width=0.1), Path("model.safetensors"))
    put(Path("names.txt"), "green\nred\n")
    write_yolo(Path("photos"))


@pytest.mark.parametrize(
    ("command", "output", "source"),
    [
        (("import", OWN_MODEL, "--names", "names.txt"), "new.safetensors", "names.txt"),
        (("export", "model.safetensors"), "new.onnx", "model.safetensors"),
        (("init", "photos"), "new.yaml", "photos/data.yaml"),
    ],
    ids=["import", "export", "init"],
)
def test_a_users_file_needs_force_and_an_input_stays(command, output, source):
    path = put(Path(output), "mine")
    outcome = cli(*command, "-o", path)
    assert (outcome.exit_code, "--force" in outcome.stderr, path.read_text()) == (2, True, "mine")
    assert cli(*command, "-o", path, "--force").exit_code == 0
    assert cli(*command, "-o", path).exit_code == (2 if command[0] == "init" else 0)  # a recipe is the user's
    assert path.read_bytes() != b"mine"

    before = Path(source).read_bytes()
    link = Path(f"link{path.suffix}")
    link.symlink_to(source)
    assert "would replace an input" in cli(*command, "-o", link, "--force").stderr
    assert Path(source).read_bytes() == before

    longest = "n" * (255 - len(path.suffix)) + path.suffix
    assert [cli(*command, "-o", name).exit_code for name in (longest, f"n{longest}")] == [0, 2]


def test_data_check_replaces_only_its_own_figures():
    assert cli("data", "check", "photos", "-o", "figures").exit_code == 0
    mine = put(Path("figures/photos.jpg"), "mine")
    assert (cli("data", "check", "photos", "-o", "figures").exit_code, mine.read_text()) == (2, "mine")
    assert mine in slimlab.check_data("photos", output="figures", force=True).figures
    assert mine.read_bytes() != b"mine"
