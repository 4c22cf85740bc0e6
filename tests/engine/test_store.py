import json
import signal
from pathlib import Path

import pytest

from slimlab.engine.measure import ExportedFile
from slimlab.engine.store import Entry, Store
from slimlab.inference.model_files import EXPORT_FORMATS, FileFormat, model_digest
from slimlab.stages.base import Artifact
from tests.helpers import put


def write(folder):
    (folder / "weights").write_text("right")
    return {"made": True}


def refuse(folder):
    raise KeyboardInterrupt


def test_finished_work_is_found_under_its_key_alone(tmp_path):
    store = Store(tmp_path)
    entry = store.make("train", {"a": 1, "b": 2}, write)
    assert store.make("train", {"b": 2, "a": 1}, refuse) == entry
    assert store.find("train", {"a": 1, "b": 3}) is None


def test_interrupted_work_is_no_hit_and_finds_its_files_again(tmp_path):
    store = Store(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        store.make("train", 1, lambda folder: write(folder) and refuse(folder))
    assert store.find("train", 1) is None
    assert store.make("train", 1, lambda folder: (folder / "weights").read_text()).content == "right"


@pytest.mark.parametrize("file", ["weights", "entry.json"])
def test_a_damaged_entry_is_made_again(file, tmp_path):
    store = Store(tmp_path)
    (store.make("train", 1, write).folder / file).write_text("wrong")
    assert store.find("train", 1) is None
    assert (store.make("train", 1, write).folder / "weights").read_text() == "right"


def test_a_changed_figure_in_the_manifest_is_noticed(tmp_path):
    store = Store(tmp_path)
    manifest = store.make("train", 1, write).folder / "entry.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"content": {"made": False}}))
    assert store.find("train", 1) is None


def test_work_that_was_complete_but_for_its_name_is_not_done_again(tmp_path, monkeypatch):
    store = Store(tmp_path)
    with monkeypatch.context() as killed, pytest.raises(KeyboardInterrupt):
        killed.setattr(Path, "rename", lambda folder, _: refuse(folder))
        store.make("train", 1, write)
    assert store.make("train", 1, refuse).content == {"made": True}


@pytest.mark.parametrize("turned_into", [None, ImportError])
def test_ctrl_c_that_a_library_swallows_or_renames_leaves_no_entry(turned_into, tmp_path):
    def work(folder):
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            if turned_into:
                raise turned_into from None
        return write(folder)

    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    with pytest.raises(KeyboardInterrupt):
        Store(tmp_path).make("train", {}, work)
    assert signal.signal(signal.SIGINT, earlier) is signal.default_int_handler
    assert Store(tmp_path).find("train", {}) is None


def write_folder(folder):
    put(folder / "kit/deep/weights", "right")
    put(folder / ".scratch/state", "half")
    put(folder / "kit/.state", "half")


def test_a_folder_is_kept_without_its_scratch_and_is_found_again_after_an_interruption(tmp_path):
    store = Store(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        store.make("export", 1, lambda folder: write_folder(folder) or refuse(folder))
    entry = store.make("export", 1, lambda folder: (folder / ".scratch/state").read_text())
    assert entry.content == "half"
    assert list(entry.digests) == ["kit/deep/weights"]
    assert not list(entry.folder.rglob(".*"))


@pytest.mark.parametrize(
    ("file", "is_damage"), [("kit/deep/weights", True), ("kit/more", True), ("kit/.DS_Store", False)]
)
def test_a_changed_or_added_file_in_a_folder_is_damage(file, is_damage, tmp_path):
    store = Store(tmp_path)
    put(store.make("export", 1, write_folder).folder / file, "wrong")
    assert (store.find("export", 1) is None) == is_damage


def test_a_folders_digest_follows_its_own_names_and_contents():
    def digest(files):
        return Entry(Path(), None, files).digest_of("kit")

    assert digest({"kit/a": "1"}) == digest({"kit/a": "1", "kit2/a": "2"})
    assert len({digest({"kit/a": "1"}), digest({"kit/a": "2"}), digest({"kit/b": "1"})}) == 3


def test_a_model_that_is_a_folder_has_the_digest_of_its_files(tmp_path, monkeypatch):
    monkeypatch.setitem(EXPORT_FORMATS, ".kit", FileFormat(".kit", is_folder=True))

    def work(folder):
        put(folder / "model.kit/graph", "one")
        put(folder / "model.kit/deep/weights", "two")

    entry = Store(tmp_path).make("export", 1, work)
    exported = ExportedFile("baseline", entry, Artifact("model.kit", "fp32", "onnxruntime"))
    assert exported.part_names == ["model.kit/deep/weights", "model.kit/graph"]
    assert exported.digest == model_digest(exported.path)
