"""Stages that give training photos or a folder, through a whole run."""

import pickle
import shutil

import numpy as np
import pytest
from PIL import Image

import slimlab
from slimlab.checkpoint.header import read_header
from slimlab.core.progress import Progress
from slimlab.data.resized import ResizedDataset
from slimlab.data.sources import open_dataset
from slimlab.data.splits.memory import recognised
from slimlab.data.twins.search import TwinSearch
from slimlab.engine import runner, workers
from slimlab.recipe.plan import make_plan
from slimlab.stages import STAGES
from slimlab.training import ranks
from tests.engine.small_stages import SMALL_STAGES, Count
from tests.helpers import put, sample

RECIPE = """
model: {name: yolov4-tiny, width: 0.1}
image_size: 64
runtimes: onnxruntime
latency: {rounds: 1, runs: 1}
training: {epochs: 1}
stages: [train, label, count]
finish: [export, pack, unpack]
"""
NEW_PHOTOS = 3
WITH_NEW_PHOTOS = {"train": 16 + NEW_PHOTOS, "val": 6, "test": 6}


@pytest.fixture(scope="module", autouse=True)
def small_stages():
    with pytest.MonkeyPatch.context() as patch:
        for name, stage in SMALL_STAGES.items():
            patch.setitem(STAGES, name, stage)
        yield


@pytest.fixture(scope="module")
def unlabelled(patches, tmp_path_factory):
    """New photos, a copy of a validation photo, and a test photo in another format."""
    folder = tmp_path_factory.mktemp("unlabelled")
    for number in range(NEW_PHOTOS):
        blocks = np.random.default_rng(number).integers(0, 255, (8, 12, 3), np.uint8)
        put(folder / f"new{number}.png", blocks.repeat(8, axis=0).repeat(8, axis=1))
    dataset = open_dataset(patches)
    shutil.copy(dataset.split("val")[0].picture.path, folder)
    Image.fromarray(dataset.split("test")[0].picture.read()).save(folder / "other.bmp")
    return folder


@pytest.fixture(scope="module")
def recipe(patches, unlabelled, tmp_path_factory):
    text = RECIPE.replace("label,", f"{{label: {{folder: {unlabelled}}}}},")
    return put(tmp_path_factory.mktemp("taught") / "taught.yaml", f"data: {patches}{text}")


@pytest.fixture(scope="module")
def tasks():
    """Those that `taught` has run, by the name of the stage."""
    return {}


@pytest.fixture(scope="module")
def taught(recipe, tasks):
    def recording(store, data, progress, task):
        tasks[task.stage.name] = task
        return workers.run_here(store, data, progress, task)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runner, "run_here", recording)
        return slimlab.run(recipe, workdir=recipe.parent)


@pytest.fixture
def work(taught, recipe, tmp_path):
    return shutil.copytree(recipe.parent, tmp_path / "work")


def stages_of(results):
    return {stage.stage: stage for stage in results.variants["baseline"].stages}


def changed(work, old, new):
    recipe = work / "taught.yaml"
    return put(recipe, recipe.read_text().replace(old, new))


def entries_after(label_option, work):
    """The cache entry of each stage, once they have all run."""
    plan = make_plan(changed(work, "folder:", f"{label_option}, folder:"), {})
    steps = runner.Runner(plan.open_dataset(), work, "cpu", Progress()).execute(plan)
    return {step.stage.name: step.entry.folder.name for step in steps}


def test_later_stages_train_on_the_new_photos_but_not_on_twins_of_held_out_ones(taught, patches):
    stages = stages_of(taught)
    assert stages["label"].summary == "5 photos, without 2 twins of validation or test photos"
    assert stages["count"].facts["images"] == WITH_NEW_PHOTOS
    assert taught.data.fingerprint == open_dataset(patches).fingerprint


def test_the_model_remembers_the_new_photos_and_no_held_out_ones(taught, unlabelled, tasks):
    paths = sorted(unlabelled.iterdir())
    photos = [sample([[10, 10, 40, 40]], name=path, width=96, height=64) for path in paths]
    search = TwinSearch(photos)

    def remembered_by(checkpoint):
        card, _ = read_header(checkpoint)
        return sorted(paths[row].stem for row in recognised(card.seen, search.index.sketches, search.digests))

    assert remembered_by(tasks["label"].inputs.source.path) == []
    final = taught.path.parent / taught.variants["baseline"].checkpoint
    assert remembered_by(final) == ["new0", "new1", "new2"]


def test_later_keys_follow_the_photos_and_not_the_stage_that_gave_them(taught, work):
    before = {name: stage.entry for name, stage in stages_of(taught).items()}
    same_labels = entries_after("comment: again", work)
    assert [name for name in before if same_labels[name] != before[name]] == ["label"]

    other_labels = entries_after("class_id: 1", work)
    assert other_labels["train"] == before["train"]
    assert other_labels["count"] != before["count"]


def test_the_other_processes_of_a_torchrun_get_the_new_photos(taught, tasks, patches, tmp_path, monkeypatch):
    announcements = iter([(pickle.loads(pickle.dumps(tasks["count"])), tmp_path), None])
    counts = []
    monkeypatch.setattr(ranks, "agreed", lambda _: next(announcements))
    monkeypatch.setattr(Count, "run", lambda _, job: counts.append(len(job.data.get("train", 64))))
    workers._follow(ResizedDataset(open_dataset(patches)))
    assert counts == [WITH_NEW_PHOTOS["train"]]


def test_a_folder_reaches_the_next_stage_and_is_published_whole(taught, recipe):
    assert stages_of(taught)["unpack"].summary == "hello"
    published = recipe.parent / "checkpoints/taught/baseline"
    for folder in (published, published / "v1"):
        assert (folder / "kit/docs/note.txt").read_text() == "hello"
        assert (folder / "kit/model.onnx").read_bytes() == (folder / "fp32.onnx").read_bytes()


def test_a_changed_folder_is_a_new_version_and_cleaning_removes_the_old_one(work):
    again = slimlab.run(changed(work, " pack,", " {pack: {text: changed}},"), workdir=work)
    published = work / "checkpoints/taught/baseline"
    assert stages_of(again)["unpack"].summary == "changed"
    notes = [(published / folder / "kit/docs/note.txt").read_text() for folder in ("v1", "v2", ".")]
    assert notes == ["hello", "changed", "changed"]

    (work / "reports/taught/results.1.json").unlink()
    removed = slimlab.clean_cache(slimlab.cache(work), work)
    assert sorted(item.what for item in removed) == ["cached pack", "cached unpack", "files, version 1"]
    assert not (published / "v1").exists()
    assert (published / "v2/kit/docs/note.txt").exists()
