"""Users' files beside a run's, and the marker of a run that did not finish."""

import json
import shutil
from pathlib import Path

import pytest

import slimlab
from slimlab.core.output_record import RECORD_NAME
from slimlab.engine.runner import Runner
from slimlab.report import page
from slimlab.results.last_run import unfinished_run
from slimlab.stages import STAGES
from tests.helpers import cli, put

RECIPE = """
model: {name: yolov4-tiny, width: 0.1}
image_size: 64
runtimes: onnxruntime
latency: {rounds: 1, runs: 1}
stages: [{train: {epochs: 1}}]
finish: export
"""
REPORTS = Path("reports/brief")
MODELS = Path("checkpoints/brief/baseline")
RETIMED = {"latency.runs": 2}  # gives other results from the same stages


@pytest.fixture(scope="module")
def finished(patches, tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    slimlab.run(put(folder / "brief.yaml", f"data: {patches}{RECIPE}"), workdir=folder)
    return folder


@pytest.fixture(autouse=True)
def work(finished, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(finished, tmp_path / "work"))
    # Drawing takes seconds, and is not what these tests are about.
    monkeypatch.setattr(page, "page_and_figures", lambda _: ("new page", {"new.png": b"new figure"}))


def figure():
    return min((REPORTS / "figures").glob("*.png"))


@pytest.mark.parametrize(
    "name", ["results.json", "table.md", "report.html", "examples.json", "figure", "model.safetensors"]
)
def test_an_edited_file_stops_the_run_before_its_first_step(name, monkeypatch):
    path = {"figure": figure(), "model.safetensors": MODELS / name}.get(name, REPORTS / name)
    edited = path.read_bytes() + b"mine\n"
    path.write_bytes(edited)
    with monkeypatch.context() as patch:
        patch.delattr(Runner, "execute")
        outcome = cli("run", "brief.yaml")
    assert (outcome.exit_code, f"{path}: is there already" in outcome.stderr) == (2, True)
    assert path.read_bytes() == edited
    if name != "figure":
        assert cli("run", "brief.yaml", "--force", "--set", "latency.runs=2").exit_code == 0
        assert path.read_bytes() != edited


@pytest.mark.parametrize(
    "name", ["reports/compress/recipe.yaml", "checkpoints/compress/compressed/int8.onnx"]
)
def test_compress_stops_at_a_users_file_before_its_first_step(name, patches, monkeypatch):
    mine = put(Path(name), "mine")
    monkeypatch.delattr(Runner, "execute")
    outcome = cli("compress", "yolov4-tiny", "--data", patches)
    assert (outcome.exit_code, f"{mine}: is there already" in outcome.stderr) == (2, True)


def test_only_the_runs_own_figures_are_removed_or_replaced():
    mine = [put(REPORTS / "figures" / name, "mine") for name in ("photo.png", "new.png")]
    slimlab.run("brief.yaml", changes=RETIMED)
    assert {path: path.read_text() for path in (REPORTS / "figures").glob("*.[ps][nv]g")} == dict.fromkeys(
        mine, "mine"
    )
    assert not list(Path().rglob(".earlier"))


def test_reports_without_a_record_are_replaced_and_kept():
    for record in list(Path().rglob(RECORD_NAME)):
        record.unlink()
    table = put(REPORTS / "table.md", (REPORTS / "table.md").read_text().replace("fp32", "edited"))
    before = [path.read_bytes() for path in (table, REPORTS / "report.html", figure())]
    slimlab.run("brief.yaml", changes=RETIMED)
    assert "edited" not in table.read_text()
    assert [path.name for path in (REPORTS / "figures").glob("[!.]*")] == ["new.png"]
    assert set(before) <= {path.read_bytes() for path in REPORTS.rglob(".earlier/*/*")}


def test_a_table_with_a_changed_figure_is_the_users_unless_git_brought_the_results_too():
    put(REPORTS / "table.md", (REPORTS / "table.md").read_text().replace("fp32", "other"))
    assert cli("run", "brief.yaml", "--dry-run").exit_code == 2
    put(REPORTS / "results.json", (REPORTS / "results.json").read_text().replace('"runs": 1', '"runs": 9'))
    assert cli("run", "brief.yaml").exit_code == 0


def test_a_clone_with_only_the_results_and_their_table_runs_again():
    clone = {name: (REPORTS / name).read_text() for name in ("results.json", "table.md")}
    shutil.rmtree(REPORTS)
    for name, text in clone.items():
        put(REPORTS / name, text)
    slimlab.run("brief.yaml", changes=RETIMED)
    assert (REPORTS / "results.1.json").read_text() == clone["results.json"]
    assert json.loads((REPORTS / "results.json").read_text())["latency"]["runs"] == 2


def test_a_changed_version_survives_a_run_and_a_cleaning():
    mine = put(MODELS / "v1/fp32.onnx", "mine")
    assert "/v2/" in slimlab.run("brief.yaml").rows[0].file
    shutil.rmtree(REPORTS)
    assert slimlab.plan("brief.yaml")
    assert cli("cache", "--clean", "--yes").exit_code == 0
    assert mine.read_text() == "mine"
    assert slimlab.plan("brief.yaml")  # the newest files are still known as the run's own


def test_a_runs_input_stays_even_with_force():
    source = MODELS / "model.safetensors"
    before = source.read_bytes()
    stages = [{"train": {"epochs": 1, "checkpoint": str(source)}}]
    results = slimlab.run("brief.yaml", changes={"stages": stages}, force=True)
    assert source.read_bytes() == before != (REPORTS / results.variants["baseline"].checkpoint).read_bytes()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"data": "absent"}, "absent"),
        ({"model": "yolo99"}, "yolo99"),
        ({"seed": 1}, "baseline failed: broke"),
    ],
)
def test_a_failed_run_marks_the_earlier_results_until_a_run_finishes(changes, cause, monkeypatch):
    def fail(*_):
        assert "still at work" in unfinished_run(REPORTS)  # what a kill would leave
        raise slimlab.SlimlabError("broke")

    monkeypatch.setattr(STAGES["train"], "run", fail)
    before = (REPORTS / "results.json").read_bytes()
    with pytest.raises(slimlab.SlimlabError):
        slimlab.run("brief.yaml", changes=changes)
    assert cause in unfinished_run(REPORTS / "results.json")
    assert (REPORTS / "results.json").read_bytes() == before
    slimlab.run("brief.yaml")
    assert unfinished_run(REPORTS / "results.json") is None
