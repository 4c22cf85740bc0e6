"""A zip archive as the source."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from slimlab import InputError
from slimlab.data.formats import archive
from slimlab.data.formats.detect import data_root, read_labels
from slimlab.data.sources import open_dataset
from tests.data.formats.reading import read, splits, three_splits
from tests.helpers import put, write_coco, write_yolo


def packed(folder):
    return Path(shutil.make_archive(str(folder), "zip", folder))


@pytest.mark.parametrize(("write", "inner"), [(write_yolo, ""), (write_yolo, "pears"), (write_coco, "")])
def test_an_archive_reads_like_its_folder_and_leaves_nothing_beside_it(write, inner, tmp_path):
    folder = write(tmp_path / "set" / inner)
    source = packed(tmp_path / "set")
    assert open_dataset(source).fingerprint == open_dataset(folder).fingerprint
    assert read_labels(source)[0] == "set"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["set", "set.zip"]
    assert not (tmp_path / "reports").is_relative_to(data_root(source))


def test_messages_name_the_path_in_the_archive(tmp_path):
    put(three_splits(tmp_path / "set") / "labels/val/e.txt", "0 1 2")
    source = packed(tmp_path / "set")
    where = f"{source}/labels/val/e.txt line 1"
    assert [str(problem.place) for problem in read(source, lenient=True).problems] == [where]
    with pytest.raises(InputError) as caught:
        read(source)
    assert str(caught.value).startswith(where)


def test_a_config_in_an_archive_means_the_archives_own_files(tmp_path):
    three_splits(tmp_path / "set", f"path: {tmp_path / 'set'}\ntrain: images/train\nval: images/val")
    source = packed(tmp_path / "set")
    (tmp_path / "set/images/val/e.png").unlink()
    assert splits(source)["val"] == "ef"


def test_the_unpacked_files_go_when_the_process_ends(tmp_path, monkeypatch):
    source = packed(three_splits(tmp_path / "set"))
    (tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))
    code = (
        "import sys, pathlib, slimlab.data.formats.archive as a; print(a.unpacked(pathlib.Path(sys.argv[1])))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code, source], text=True)
    assert Path(printed.strip()).is_relative_to(tmp_path / "scratch")
    assert not any((tmp_path / "scratch").iterdir())


@pytest.mark.parametrize("name", ["../a.txt", "/a.txt", "C:\\a.txt", "x\\..\\..\\a.txt"])
def test_an_entry_cannot_point_outside(name, tmp_path):
    with zipfile.ZipFile(tmp_path / "set.zip", "w") as opened:
        opened.writestr(name, "text")
    with pytest.raises(InputError, match="points outside the archive"):
        read(tmp_path / "set.zip")


def test_damaged_and_encrypted_archives(tmp_path):
    with zipfile.ZipFile(tmp_path / "set.zip", "w") as opened:
        opened.writestr("a.txt", "some text")
    whole = (tmp_path / "set.zip").read_bytes()
    flags = whole.index(b"PK\x01\x02") + 8
    cases = {
        r"0\.zip: damaged": whole[:-30],
        r"1\.zip/a\.txt: damaged": whole.replace(b"some", b"same"),
        r"2\.zip: is encrypted": whole[:flags] + b"\x01" + whole[flags + 1 :],
    }
    for number, (cause, content) in enumerate(cases.items()):
        (tmp_path / f"{number}.zip").write_bytes(content)
        with pytest.raises(InputError, match=cause):
            read(tmp_path / f"{number}.zip")


@pytest.mark.parametrize(
    "limits",
    [
        {"MAX_ENTRIES": 3},
        {"MAX_UNPACKED_BYTES": 9},
        {"MAX_DEPTH": 2},
        {"_ANY_GROWTH_BYTES": 0, "MAX_GROWTH": 0},
    ],
)
def test_limits(limits, tmp_path, monkeypatch):
    for name, value in limits.items():
        monkeypatch.setattr(archive, name, value)
    with pytest.raises(InputError, match="the limit of"):
        read(packed(three_splits(tmp_path / "set")))
