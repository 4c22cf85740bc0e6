"""Pascal VOC's lists, CVAT's kinds of export, and the encodings of XML."""

import re

import numpy as np
import pytest

from slimlab import InputError
from slimlab.data.formats.detect import read_labels
from slimlab.data.sources import open_dataset
from tests.data.formats.test_readers import assert_is_the_clean_set, edit
from tests.data.formats.test_tool_exports import write_cvat
from tests.helpers import put, textured, write_voc


def given_splits(root):
    samples = read_labels(root)[1].samples
    return {split: sorted(int(s.picture.name[:2]) for s in part) for split, part in samples.items()}


def places(root, message):
    return [str(problem.place) for problem in read_labels(root)[1].problems if message in problem.message]


@pytest.mark.parametrize("missing", ["train", "val"])
def test_trainval_stands_in_for_the_list_that_is_missing(missing, tmp_path):
    lists = write_voc(tmp_path) / "ImageSets/Main"
    put(lists / "trainval.txt", (lists / "train.txt").read_text() + (lists / "val.txt").read_text())
    (lists / f"{missing}.txt").unlink()
    assert_is_the_clean_set(open_dataset(tmp_path))


def test_photos_and_lines_that_the_lists_do_not_match_are_listed(tmp_path):
    edit(write_voc(tmp_path), "ImageSets/Main/test.txt", lambda text: text.replace("27", "gone\n00"))
    assert given_splits(tmp_path) == {
        "train": [*range(16)],
        "val": [*range(16, 22)],
        "test": [*range(22, 27)],
    }
    assert places(tmp_path, "lie in no split") == [str(tmp_path / "JPEGImages/27.png")]
    assert places(tmp_path, "name no image") == [f"{tmp_path / 'ImageSets/Main/test.txt'} line 6"]
    assert places(tmp_path, "two splits") == [f"{tmp_path / 'ImageSets/Main/test.txt'} line 7"]


def test_without_a_training_list_the_other_photos_are_kept(tmp_path):
    (write_voc(tmp_path) / "ImageSets/Main/train.txt").unlink()
    assert given_splits(tmp_path)[None] == [*range(16)]


def test_each_of_two_sets_in_a_folder_has_its_own_lists(tmp_path):
    write_voc(tmp_path / "VOC2007")
    lists = write_voc(tmp_path / "VOC2012") / "ImageSets/Main"
    put(lists / "train.txt", (lists / "train.txt").read_text() + (lists / "test.txt").read_text())
    (lists / "test.txt").unlink()
    assert [len(numbers) for numbers in given_splits(tmp_path).values()] == [16 + 22, 12, 6]


def save_in_encoding(root, name, encoding, first_line):
    path = write_voc(root) / "Annotations/00.xml"
    path.write_bytes((first_line + path.read_text().replace(">red<", f">{name}<")).encode(encoding))
    return root


@pytest.mark.parametrize(
    ("name", "encoding", "stated"),
    [
        ("甘蔗", "gbk", "GBK"),
        ("甘蔗節", "gbk", "gb2312"),
        ("りんご①", "cp932", "Shift_JIS"),
        ("甘蔗", "big5", "Big5"),
        ("épi", "cp1252", "windows-1252"),
        ("甘蔗", "utf-16", "UTF-16"),
        ("甘蔗", "utf-16-be", "UTF-16"),
        ("甘蔗", "utf-8-sig", "UTF-8"),
    ],
)
def test_xml_is_read_in_the_encoding_that_it_states(name, encoding, stated, tmp_path):
    save_in_encoding(tmp_path, name, encoding, f"<?xml version='1.0' encoding='{stated}'?>\n")
    assert name in open_dataset(tmp_path).classes


@pytest.mark.parametrize("stated", [None, "utf-8", "ANSI-9"])
def test_any_other_encoding_is_named_as_the_cause(stated, tmp_path):
    first_line = f'<?xml version="1.0" encoding="{stated}"?>' if stated else ""
    with pytest.raises(InputError, match=r"00\.xml: .*encoding.*save it as UTF-8"):
        open_dataset(save_in_encoding(tmp_path, "甘蔗", "gbk", first_line))


@pytest.mark.parametrize("name", [r"data/\1.png", r"\1", r"C:\\task\\\1.png"])
def test_cvat_names_with_other_folders_or_no_suffix(name, tmp_path):
    edit(write_cvat(tmp_path), "*.xml", lambda text: re.sub(r"(\d\d)\.png", name, text))
    assert_is_the_clean_set(open_dataset(tmp_path))


def test_a_cvat_project_may_have_one_name_in_every_subset(tmp_path):
    entries = ""
    for number, subset in enumerate(["north", "south", "Test"], 1):
        put(tmp_path / "images" / subset / "a.png", textured(number))
        box = f'<box label="bud" xtl="{number}" ytl="0" xbr="50" ybr="50"/>'
        entries += f'<image name="a.png" subset="{subset}">{box}</image>'
    put(tmp_path / "annotations.xml", f"<annotations>{entries}</annotations>")
    samples = read_labels(tmp_path)[1].samples
    found = [
        (split, s.picture.path.parent.name, s.boxes_xyxy[0, 0]) for split in samples for s in samples[split]
    ]
    assert set(found) == {(None, "north", 1), (None, "south", 2), ("test", "Test", 3)}


def test_cvat_shapes_with_an_area_are_boxes_and_the_others_no_classes(tmp_path):
    put(tmp_path / "a.png", textured(0))
    put(
        tmp_path / "annotations.xml",
        """<annotations><meta><task><labels>
        <label><name>sunny</name></label> <label><name>tip</name><type>points</type></label>
        <label><name>rare</name><type>any</type></label> <label><name>bud</name></label>
        </labels></task></meta><image name="a.png" width="320" height="240">
        <tag label="sunny"/> <polyline label="stem" points="1,1;9,9"/>
        <ellipse label="bud" cx="100" cy="80" rx="30" ry="10" rotation="90"/>
        <mask label="bud" rle="0, 12" left="5" top="6" width="3" height="4"/>
        </image></annotations>""",
    )
    reading = read_labels(tmp_path)[1]
    assert reading.classes == ["rare", "bud"]
    np.testing.assert_allclose(reading.samples[None][0].boxes_xyxy, [[90, 50, 110, 110], [5, 6, 8, 10]])


def write_video_task(root, outside_by_frame):
    for number in range(5):
        put(root / f"images/frame_{number:06d}.PNG", textured(number))
    boxes = "".join(
        f'<box frame="{frame}" outside="{outside}" xtl="{frame}" ytl="0" xbr="50" ybr="50"/>'
        for frame, outside in outside_by_frame.items()
    )
    meta = "<meta><task><start_frame>0</start_frame><stop_frame>3</stop_frame></task></meta>"
    put(root / "annotations.xml", f'<annotations>{meta}<track label="bud">{boxes}</track></annotations>')
    return root


def test_cvat_tracks_label_the_frames_of_their_task(tmp_path):
    samples = read_labels(write_video_task(tmp_path, {1: 0, 2: 0, 3: 1}))[1].samples[None]
    assert [sample.boxes_xyxy.tolist() for sample in samples] == [[], [[1, 0, 50, 50]], [[2, 0, 50, 50]], []]


@pytest.mark.parametrize(
    ("outside_by_frame", "cause"), [({0: 0, 3: 0}, "skips frame 1"), ({7: 0}, "no image 'frame_000007'")]
)
def test_cvat_tracks_that_do_not_fit_the_frames_are_refused(outside_by_frame, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        open_dataset(write_video_task(tmp_path, outside_by_frame))
