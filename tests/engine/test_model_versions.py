"""Publishing and removing a version that has a folder, beside a user's own files."""

import json

import pytest

from slimlab.core.files import file_digest
from slimlab.core.outputs import Outputs
from slimlab.core.progress import Progress
from slimlab.engine.publishing.model_versions import CONTENTS, CachedFile, remove_version, store_version
from tests.helpers import put


@pytest.fixture
def publish(tmp_path):
    def store(texts):
        paths = {name: put(tmp_path / "cache" / name, text) for name, text in texts.items()}
        files = {name: CachedFile(path, file_digest(path)) for name, path in paths.items()}
        return store_version(files, tmp_path / "variant", Outputs("run"), Progress())

    return store


def test_the_newest_copy_loses_a_folder_that_the_new_version_lacks(publish, tmp_path):
    first = publish({"kit/deep/a": "1", "b": "2"})
    publish({"b": "2"})
    assert not (tmp_path / "variant/kit").exists()
    assert (first / "kit/deep/a").read_text() == "1"


@pytest.mark.parametrize("mine", ["kit", "kit/deep/a"])
def test_a_users_file_in_the_way_of_a_folder_stays(mine, publish, tmp_path):
    path = put(tmp_path / "variant" / mine, "mine")
    version = publish({"kit/deep/a": "1"})
    assert path.read_text() == "mine"
    assert (version / "kit/deep/a").read_text() == "1"


def test_removing_a_version_leaves_what_a_user_added_or_changed(publish):
    version = publish({"kit/a": "1", "kit/b": "2", "other/c": "3"})
    changed = put(version / "kit/a", "changed")
    added = put(version / "kit/notes", "mine")
    remove_version(version)
    assert sorted(version.rglob("*")) == [version / "kit", changed, added]


def test_the_newest_copy_can_still_be_replaced_after_its_version_is_removed(publish, tmp_path):
    remove_version(publish({"kit/a": "1"}))
    publish({"kit/a": "2"})
    assert (tmp_path / "variant/kit/a").read_text() == "2"


def test_a_damaged_list_removes_nothing_outside_its_version(publish, tmp_path):
    version = publish({"a": "1"})
    outside = put(tmp_path / "outside", "mine")
    put(version / CONTENTS, json.dumps(dict.fromkeys(["../../outside", str(outside)], file_digest(outside))))
    remove_version(version)
    assert outside.exists()
