import subprocess
import sys
from pathlib import Path

import pytest

from slimlab import InputError
from slimlab.core import output_record
from slimlab.core.output_record import RECORD_NAME
from slimlab.core.outputs import Outputs


def test_a_command_replaces_only_its_own_unchanged_file(tmp_path):
    path = tmp_path / "new" / "a.txt"
    Outputs("export").write_text(path, "one")
    Outputs("export").write_text(path, "two")
    with pytest.raises(InputError, match="--force"):
        Outputs("import").write_text(path, "three")
    assert path.read_text() == "two"

    path.write_text("edited")
    with pytest.raises(InputError, match="--force"):
        Outputs("export").check(path)
    with pytest.raises(InputError, match="--force"):
        Outputs("export").write_text(path, "three")
    assert path.read_text() == "edited"

    Outputs("export", force=True).write_text(path, "three")
    assert path.read_text() == "three"
    assert {file.name for file in path.parent.iterdir()} == {"a.txt", RECORD_NAME}
    assert tmp_path.name not in (path.parent / RECORD_NAME).read_text()


def test_a_file_with_the_same_content_needs_no_permission_and_no_record(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("same")
    Outputs("init").write_text(path, "same")
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("spelling", ["a.txt", "soft", "hard", "folder/a.txt", "absent/../a.txt"])
def test_an_input_is_never_replaced(tmp_path, spelling):
    source = tmp_path / "a.txt"
    Outputs("export").write_text(source, "input")
    (tmp_path / "soft").symlink_to(source)
    (tmp_path / "hard").hardlink_to(source)
    (tmp_path / "folder").symlink_to(tmp_path)
    with pytest.raises(InputError, match="would replace an input"):
        Outputs("export", [source], force=True).write_text(tmp_path / spelling, "output")
    assert source.read_text() == "input"


def test_a_kill_between_recording_and_replacing_costs_no_permission(tmp_path, monkeypatch):
    path = tmp_path / "a.txt"
    Outputs("export").write_text(path, "one")
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(Path, "replace", lambda *_: sys.exit())
        Outputs("export").write_text(path, "two")
    assert path.read_text() == "one"
    Outputs("export").write_text(path, "three")
    assert path.read_text() == "three"


def test_the_record_stays_small_and_is_read_once(tmp_path, monkeypatch):
    for number in range(250):
        Outputs("gate").write_text(tmp_path / "a.txt", str(number))
    assert len((tmp_path / RECORD_NAME).read_text().splitlines()) <= 105

    parsed = []
    loads = output_record.json.loads
    monkeypatch.setattr(output_record.json, "loads", lambda line: parsed.append(line) or loads(line))
    outputs = Outputs("gate")
    for number in range(50):
        outputs.write_text(tmp_path / f"{number}.txt", "text")
    assert len(parsed) == len(set(parsed))


def test_an_empty_file_and_the_longest_name_can_be_written_twice(tmp_path):
    empty = tmp_path / "summary"
    empty.touch()
    for path in (empty, tmp_path / ("n" * 251 + ".txt")):
        Outputs("gate").write_text(path, "one")
        Outputs("gate").write_text(path, "two")
        assert path.read_text() == "two"


@pytest.mark.parametrize("name", ["n" * 256, "file/a.txt", "."])
def test_an_impossible_path_is_bad_input(tmp_path, name):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(InputError):
        Outputs("gate", force=True).check(tmp_path / name)


def test_streams_are_written_to(tmp_path):
    program = """
from pathlib import Path
from slimlab.core.outputs import Outputs
print("before")
for name in ("/dev/stdout", "/dev/null"):
    Outputs("gate").check(Path(name))
    Outputs("gate").write_text(Path(name), "text\\n")
print("after")
"""
    log = tmp_path / "log"
    with log.open("w") as file:
        subprocess.run([sys.executable, "-c", program], stdout=file, check=True)
    assert log.read_text() == "before\ntext\nafter\n"
    assert list(tmp_path.iterdir()) == [log]
