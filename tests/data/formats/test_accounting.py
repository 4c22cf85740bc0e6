"""Mixed formats, stray files, and the list of all that is passed over."""

import json
import os

import pytest

from slimlab import InputError
from slimlab.data.problems import kind_of
from tests.data.formats.reading import LABELME, ROW, VOC, classes_by_photo, listed, photos, read, three_splits
from tests.helpers import cli, put, write_coco, write_voc, write_yolo

FORMATS = {"YOLO": (ROW, ".txt"), "Pascal VOC": (VOC, ".xml"), "LabelMe": (LABELME, ".json")}


@pytest.mark.parametrize(("most", "few"), [(a, b) for a in FORMATS for b in FORMATS if a != b])
def test_photos_labelled_in_another_format_do_not_become_background(most, few, tmp_path):
    photos(tmp_path, "abc", None, *FORMATS[most])
    photos(tmp_path, "z", None, *FORMATS[few])
    with pytest.raises(InputError, match=rf"read as {most}, .* only in {few}: 1 \(first: z\.png"):
        read(tmp_path)


def test_photos_labelled_in_an_unread_format_do_not_become_background(tmp_path):
    photos(tmp_path, "abc")
    photos(tmp_path, "z", None, '[{"image": "z.png", "annotations": [{"label": "pear"}]}]', ".json")
    with pytest.raises(InputError, match=r"z\.json: photos with boxes only in a format that is not read"):
        read(tmp_path)


def test_the_format_that_labels_every_photo_is_read(tmp_path):
    photos(tmp_path, "ab", tmp_path / "json", LABELME, ".json")
    photos(tmp_path, "a")
    assert classes_by_photo(tmp_path) == {"a": ["pear"], "b": ["pear"]}
    assert "not used" in listed(tmp_path)["a.txt"]


def test_a_coco_file_that_labels_a_part_of_a_yolo_set(tmp_path):
    photos(three_splits(tmp_path) / "images/val", "z", content=None)
    content = {
        "images": [{"id": 1, "file_name": "z.png"}],
        "annotations": [{"image_id": 1, "category_id": 1, "bbox": [1, 1, 9, 9]}],
        "categories": [{"id": 1, "name": "pear"}],
    }
    put(tmp_path / "more.json", json.dumps(content))
    with pytest.raises(InputError, match="only in COCO"):
        read(tmp_path)


@pytest.mark.parametrize("write", [write_yolo, write_voc, write_coco])
def test_stray_json_and_xml_do_not_stop_a_set(write, tmp_path):
    (write(tmp_path) / "data.yaml").unlink(missing_ok=True)
    put(tmp_path / "log.json", '{"epoch": 1}\n{"epoch": 2}\n')
    put(tmp_path / "camera.xml", "<settings><iso>")
    assert {name for name, reason in listed(tmp_path).items() if "not used" in reason} == {
        "log.json",
        "camera.xml",
    }


def test_a_cut_off_coco_file_stops_under_any_name(tmp_path):
    text = (write_coco(tmp_path) / "annotations/instances_val2017.json").read_text()
    put(tmp_path / "second.json", text[:200])
    with pytest.raises(InputError, match=r"second\.json: not valid JSON"):
        read(tmp_path)


def test_cvat_xml_under_any_name(tmp_path):
    photos(tmp_path, "a", content=None)
    box = '<box label="pear" xtl="1" ytl="1" xbr="9" ybr="9"/>'
    put(
        tmp_path / "job 7.xml",
        f'<?xml version="1.0"?><annotations><image name="a.png">{box}</image></annotations>',
    )
    assert classes_by_photo(tmp_path) == {"a": ["pear"]}


@pytest.mark.parametrize("source", ["", "data.yaml"])
def test_every_file_is_used_or_listed(source, tmp_path):
    three_splits(tmp_path)
    reasons = {
        "images/train/x.HEIC": "a kind that is not read",
        "images/val/clip.mp4": "videos",
        "images/other/y.png": "outside the listed folders",
        "plan.docx": "unknown kind",
        "labels/val/lost.txt": "without an image",
    }
    silent = [".DS_Store", "__MACOSX/a.png", "README.roboflow.txt", "LICENSE", "out/.slimlab", "out/a.png"]
    for name in [*reasons, *silent]:
        put(tmp_path / name, ROW if "labels" in name else "text")
    (tmp_path / "images/val/gone.png").symlink_to("nowhere")
    reasons |= {"out": "slimlab wrote", "gone.png": "lead nowhere"}
    found = listed(tmp_path / source)
    assert found.keys() == {name.rpartition("/")[2] for name in reasons}
    for name, reason in reasons.items():
        assert reason in found[name.rpartition("/")[2]]


def test_a_folder_that_cannot_be_read_is_listed(tmp_path, monkeypatch):
    (three_splits(tmp_path) / "closed").mkdir()
    scandir = os.scandir

    def refusing(folder):
        if folder == tmp_path / "closed":
            raise PermissionError(13, "Permission denied")
        return scandir(folder)

    monkeypatch.setattr(os, "scandir", refusing)
    assert listed(tmp_path) == {"closed": "folders that cannot be read (Permission denied), passed over"}


def test_a_label_file_behind_a_broken_link_is_an_error(tmp_path):
    (three_splits(tmp_path) / "labels/val/e.txt").unlink()
    (tmp_path / "labels/val/e.txt").symlink_to("nowhere")
    with pytest.raises(InputError, match=r"e\.txt: No such file"):
        read(tmp_path)


def test_mostly_unreadable_photos_stop_the_set(tmp_path):
    photos(tmp_path, "ab")
    for name in "abcd":
        put(tmp_path / f"{name}.heic", "")
    assert len(listed(tmp_path)) == 4
    put(tmp_path / "e.heic", "")
    with pytest.raises(InputError, match="3 of 5 photos are of a kind that is not read"):
        read(tmp_path)


def test_messages_that_differ_in_numbers_and_files_are_of_one_kind():
    first = "a duplicate of the train image /my set/IMG (2).jpg, 3 of 'a b'"
    assert kind_of(first) == kind_of("a duplicate of the train image C:\\x\\leaf.PNG, 1,200 of 'c'")
    assert kind_of(first) != kind_of(first.replace("train", "val"))


def test_data_check_groups_errors_and_gives_a_total(tmp_path):
    rows = "".join(f"{number} 0.5 0.5 0.1 0.1\n" for number in range(2, 32))
    put(write_yolo(tmp_path / "set") / "labels/train/00.txt", rows)
    put(tmp_path / "set/clip.mp4", "")
    lines = cli("data", "check", tmp_path / "set", "-o", tmp_path / "figures").stdout.splitlines()
    assert sum("but the set names 2" in line for line in lines) == 5
    assert "  and 25 more like it (30 in all), which --json lists" in lines
    assert any(line.startswith("Total: 30 errors, ") for line in lines)
