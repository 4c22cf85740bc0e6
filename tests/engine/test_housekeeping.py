import shutil

import pytest

import slimlab
from slimlab.engine.store import STORE_FOLDER, Store
from slimlab.inference.model_files import model_digest
from slimlab.results.file import Results
from tests.helpers import cli, put

FEWER = {"variants": {"baseline": {}}, "runtimes": "onnxruntime", "quantize.calibration_images": 1}


@pytest.fixture(scope="module")
def twice(results, recipe, tmp_path_factory):
    """The shared run, and after it one of the same name that gives other files."""
    folder = tmp_path_factory.mktemp("twice")
    for name in ("reports", "checkpoints"):
        shutil.copytree(recipe.parent / name, folder / name)
    slimlab.run(recipe, changes=FEWER, workdir=folder)
    return folder


@pytest.fixture
def work(twice, tmp_path):
    return shutil.copytree(twice, tmp_path / "work")


def assert_whole(path):
    results = Results.read(path)
    assert all(model_digest(path.parent / row.file) == row.digest for row in results.rows)
    return results


def test_a_rerun_keeps_the_earlier_results_and_their_models(twice):
    earlier, newest = (
        assert_whole(twice / "reports/small" / name) for name in ("results.1.json", "results.json")
    )
    old, new = (next(row for row in one.rows if row.dtype == "int8") for one in (earlier, newest))
    assert old.digest != new.digest == model_digest(twice / "checkpoints/small/baseline/int8.onnx")
    assert not (twice / "checkpoints/small/baseline/int8.xml").exists()


def test_cleaning_removes_only_what_no_results_name_and_asks_first(work, recipe):
    assert "Nothing to remove" in cli("cache", "--workdir", work, "--clean").stdout
    (work / "reports/small/results.1.json").unlink()
    mine = put(work / "checkpoints/small/slim0.5/v1/notes.txt", "mine")
    before = sorted(work.rglob("*"))
    assert "slim0.5" in cli("cache", "--workdir", work).stdout
    assert "sparsify-" in cli("cache", "--workdir", work, "--clean", input="n\n").stdout
    assert sorted(work.rglob("*")) == before

    assert cli("cache", "--workdir", work, "--clean", "--yes").exit_code == 0
    assert list(mine.parent.iterdir()) == [mine]
    assert not [*work.glob("checkpoints/.store/sparsify-*"), *work.glob("checkpoints/small/baseline/v1")]
    assert_whole(work / "reports/small/results.json")
    assert all(step.entry for step in slimlab.plan(recipe, changes=FEWER, workdir=work))


def test_nothing_is_removed_beside_a_running_job_or_unreadable_results(work):
    shutil.move(work / "reports/small/results.1.json", work / "away.json")
    with Store(work / STORE_FOLDER).lock("run-other"):
        assert "a run is at work" in cli("cache", "--workdir", work, "--clean", "--yes").stderr
    put(work / "reports/other/results.json", "{")
    assert cli("cache", "--workdir", work, "--clean", "--yes").exit_code == 2
    assert list(work.glob("checkpoints/.store/sparsify-*"))


def test_as_long_as_takes_the_epochs_of_all_the_other_variants_stages(results, recipe):
    control = {"variants.control": {"set": {"train.as_long_as": "slim0.5", "train.epochs": None}}}
    steps = slimlab.plan(recipe, changes=control, workdir=recipe.parent)
    assert next(step.stage.epochs for step in steps if step.variant == "control") == 60 + 30 + 20
