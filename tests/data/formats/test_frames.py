"""Labels that do not fit their photos as they stand: other sizes, units, corners and EXIF orientations."""

import json
import re

import numpy as np
import pytest
from PIL import Image

from slimlab import InputError
from slimlab.data.formats.labels import Label, LabelledSet
from slimlab.data.photos import Photo
from slimlab.data.problems import Place
from slimlab.data.sources import open_dataset
from tests.data.formats.test_readers import assert_is_the_clean_set, edit
from tests.data.formats.test_tool_exports import write_cvat
from tests.helpers import put, scenes, write_coco, write_voc

CORNERS = "<xmin>{}</xmin><ymin>{}</ymin><xmax>{}</xmax><ymax>{}</ymax>"


def change_voc_boxes(root, change, files="*"):
    def changed(found):
        return CORNERS.format(*change(*map(float, found.groups())))

    edit(
        root, f"Annotations/{files}.xml", lambda text: re.sub(CORNERS.replace("{}", "([^<]*)"), changed, text)
    )
    return root


def add_to_voc(root, element, files="*"):
    edit(
        root, f"Annotations/{files}.xml", lambda text: text.replace("<annotation>", f"<annotation>{element}")
    )
    return root


def state_size(root, width, height, files="*"):
    return add_to_voc(root, f"<size><width>{width}</width><height>{height}</height></size>", files)


def change_coco(root, change):
    for path in root.glob("annotations/*.json"):
        content = json.loads(path.read_text())
        change(content)
        put(path, json.dumps(content))
    return root


def change_coco_boxes(root, change):
    def change_all(content):
        for item in content["annotations"]:
            item["bbox"] = change(*item["bbox"])

    return change_coco(root, change_all)


def tag_orientation(root, name, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    path = root / f"JPEGImages/{name}.png"
    with Image.open(path) as image:
        image.copy().save(path, exif=exif)


def pictures(root):
    splits = open_dataset(root).splits
    return {sample.picture.name[:2]: sample.picture for samples in splits.values() for sample in samples}


@pytest.mark.parametrize("scale", [0.5, 1.5, 2, 10])
def test_boxes_follow_photos_that_were_resized(scale, tmp_path):
    voc = change_voc_boxes(write_voc(tmp_path / "voc"), lambda *box: [value * scale for value in box])
    assert_is_the_clean_set(open_dataset(state_size(voc, 96 * scale, 64 * scale)))

    def state_sizes(content):
        for image in content["images"]:
            image.update(width=96 * scale, height=64 * scale)

    coco = change_coco_boxes(write_coco(tmp_path / "coco"), lambda *box: [value * scale for value in box])
    assert_is_the_clean_set(open_dataset(change_coco(coco, state_sizes)))


@pytest.mark.parametrize(
    "size", [(0, 0), (1, 1), (-1, -1), ("?", ""), (97, 63), (48, 32), (192, 128), (640, 480), (64, 96)]
)
def test_a_stated_size_that_the_boxes_belie_is_ignored(size, tmp_path):
    assert_is_the_clean_set(open_dataset(state_size(write_voc(tmp_path), *size)))


def test_a_size_that_the_boxes_leave_open_is_refused(tmp_path):
    with pytest.raises(
        InputError, match="states a size of 108 x 72, but the photo is 96 x 64, and the boxes"
    ):
        open_dataset(state_size(write_voc(tmp_path), 108, 72))


def test_photos_that_changed_shape_are_refused(tmp_path):
    change_voc_boxes(write_voc(tmp_path), lambda x1, y1, x2, y2: (2 * x1, y1, 2 * x2, y2))
    with pytest.raises(InputError, match="cropped, padded"):
        open_dataset(state_size(tmp_path, 192, 64))


def test_normalised_corners_are_scaled(tmp_path):
    change_voc_boxes(write_voc(tmp_path / "voc"), lambda *box: np.divide(box, [96, 64, 96, 64]))
    assert_is_the_clean_set(open_dataset(tmp_path / "voc"))

    def normalised(found):
        return f'{found[1]}="{int(found[2]) / (96 if found[1][0] == "x" else 64)}"'

    edit(write_cvat(tmp_path / "cvat"), "*.xml", lambda t: re.sub(r'([xy](?:tl|br))="(\d+)"', normalised, t))
    assert_is_the_clean_set(open_dataset(tmp_path / "cvat"))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda x, y, w, h: [x / 96, y / 64, w / 96, h / 64], "normalised"),
        (lambda x, y, w, h: [x / 96, y / 64, (x + w) / 96, (y + h) / 64], "normalised"),
        (lambda x, y, w, h: [x, y, x + w, y + h], "only as corners"),
    ],
)
def test_coco_boxes_of_another_layout_are_refused(change, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        open_dataset(change_coco_boxes(write_coco(tmp_path), change))


@pytest.mark.parametrize("files", ["00", "*"])
def test_swapped_corners_are_put_in_order(files, tmp_path):
    change_voc_boxes(write_voc(tmp_path), lambda x1, y1, x2, y2: (x2, y1, x1, y2), files)
    assert_is_the_clean_set(open_dataset(tmp_path))


@pytest.mark.parametrize(
    "change", [lambda x1, y1, x2, y2: (x1, y1, x2 - x1, y2 - y1), lambda x1, y1, x2, y2: (x1, x2, y1, y2)]
)
def test_other_values_in_the_corners_fields_are_refused(change, tmp_path):
    with pytest.raises(InputError, match="boxes end before they start"):
        open_dataset(change_voc_boxes(write_voc(tmp_path), change))


@pytest.mark.parametrize(
    ("database", "written", "read"),
    [
        ("Unknown", (1, 11, 96, 30), [1, 11, 96, 30]),
        ("The VOC2007 Database", (1, 11, 96, 30), [0, 10, 96, 30]),
        ("The VOC2007 Database", (0, 11, 96, 30), [0, 11, 96, 30]),
        ("roboflow.ai", (5, 11, 97, 30), [4, 10, 96, 29]),
        ("roboflow.ai", (5, 11, 90, 30), [5, 11, 90, 30]),
    ],
)
def test_corners_count_from_one_only_where_the_files_show_it(database, written, read, tmp_path):
    change_voc_boxes(write_voc(tmp_path), lambda *_: written)
    add_to_voc(tmp_path, f"<source><database>{database}</database></source>")
    assert open_dataset(tmp_path).splits["train"][0].boxes_xyxy[0].tolist() == read


@pytest.mark.parametrize("states_sizes", [True, False])
@pytest.mark.parametrize("orientation", [2, 3, 4])
def test_in_a_set_labelled_as_stored_no_photo_is_turned(orientation, states_sizes, tmp_path):
    tag_orientation(write_voc(tmp_path), "00", 6)
    tag_orientation(tmp_path, "01", orientation)
    if states_sizes:
        state_size(tmp_path, 96, 64)
    found = pictures(tmp_path)
    for _, name, image, _ in list(scenes())[:2]:
        np.testing.assert_array_equal(found[name].read(), image)


def label_upright(root, name):
    tag_orientation(root, name, 6)
    change_voc_boxes(root, lambda x1, y1, x2, y2: (64 - y2, x1, 64 - y1, x2), name)


@pytest.mark.parametrize("stated", [(64, 96), (96, 64)])
def test_in_a_set_labelled_upright_every_photo_is_turned(stated, tmp_path):
    label_upright(write_voc(tmp_path), "00")
    tag_orientation(state_size(tmp_path, *stated, "00"), "01", 3)
    found = pictures(tmp_path)
    assert (found["00"].orientation, found["01"].orientation) == (6, 3)


def test_an_upside_down_photo_in_a_set_labelled_both_ways_is_refused(tmp_path):
    label_upright(write_voc(tmp_path), "00")
    tag_orientation(state_size(tmp_path, 64, 96, "00"), "01", 6)
    found = pictures(state_size(tmp_path, 96, 64, "01"))
    assert (found["00"].orientation, found["01"].orientation) == (6, 1)
    tag_orientation(tmp_path, "02", 3)
    with pytest.raises(InputError, match=r"02\.xml: .*00\.png was labelled upright, but 01\.png as stored"):
        open_dataset(tmp_path)


@pytest.mark.parametrize("bad_box", [(200, 0, 220, 20), (90, 0, 120, 20), (5.1, 5.1, 5.5, 5.5)])
@pytest.mark.parametrize(("bad_count", "errors"), [(4, 0), (5, 1)])
def test_losing_more_than_a_tenth_of_the_boxes_is_an_error(bad_box, bad_count, errors, tmp_path):
    reading = LabelledSet(lenient=True)
    for box in [bad_box] * bad_count + [(0, 0, 20, 20)] * (40 - bad_count):
        reading.add(None, Photo(tmp_path / "a.png", 96, 64), [Label(Place("a.txt"), 0, box)])
    reading.finish()
    messages = [problem.message for problem in reading.problems if problem.severity == "error"]
    assert [message.split(" (")[0] for message in messages] == [
        "5 of the set's 40 boxes would be lost"
    ] * errors


def test_a_second_reader_extends_the_classes():
    reading = LabelledSet(classes=["bud", "Bud", "leaf"])
    assert reading.name_classes(["stem", "Bud", "LEAF"]) == {"stem": 3, "Bud": 1, "LEAF": 2}
    assert reading.classes == ["bud", "Bud", "leaf", "stem"]


def test_a_box_that_overshoots_does_not_make_a_wrong_size_true(tmp_path):
    change_voc_boxes(write_voc(tmp_path), lambda x1, y1, x2, y2: (x1, y1, 104, y2), "00")
    with pytest.raises(InputError, match="the boxes do not show whether it was resized"):
        open_dataset(state_size(tmp_path, 960, 640, "00"))
