import json
import shutil

import numpy as np
import pytest
from PIL import Image

from slimlab import InputError
from slimlab.data.dataset import SPLITS
from slimlab.data.formats.detect import read_labels
from slimlab.data.photos import Photo
from slimlab.data.sources import open_dataset
from tests.helpers import CLASSES, put, scenes, write_coco, write_voc, write_yolo


def assert_is_the_clean_set(dataset):
    assert dataset.classes == CLASSES
    found = {(split, s.picture.name[:2]): s for split, samples in dataset.splits.items() for s in samples}
    expected = {(split, name): np.array(boxes) for split, name, _, boxes in scenes()}
    assert found.keys() == expected.keys()
    for key, rows in expected.items():
        np.testing.assert_array_equal(found[key].class_ids, rows[:, 0])
        np.testing.assert_allclose(found[key].boxes_xyxy, rows[:, 1:], atol=1e-3)


def edit(root, pattern, change):
    for path in root.glob(pattern):
        put(path, change(path.read_text()))


@pytest.mark.parametrize("write", [write_yolo, write_voc, write_coco])
def test_each_format_is_recognised_and_reads_the_same(write, tmp_path):
    assert_is_the_clean_set(open_dataset(write(tmp_path / "my 甘蔗.v2")))


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace(" ", "\t"),
        lambda text: "\n \n" + text + "\n\n",
        lambda text: "".join(f"{line[0]}.0{line[1:]}\n" for line in text.splitlines()),
        lambda text: text + text,
    ],
)
def test_yolo_labels_as_people_save_them(change, tmp_path):
    edit(write_yolo(tmp_path), "labels/*/*.txt", change)
    assert_is_the_clean_set(open_dataset(tmp_path))


@pytest.mark.parametrize("prefix", ["../", "/home/someone/sets/cane/", "C:\\sets\\cane\\", "./"])
def test_data_yaml_from_another_machine(prefix, tmp_path):
    write_yolo(tmp_path)
    edit(tmp_path, "data.yaml", lambda text: "path: /nowhere\n" + text.replace("images/", f"{prefix}images/"))
    assert_is_the_clean_set(open_dataset(tmp_path / "data.yaml"))


def test_classes_txt_upper_case_suffixes_and_litter(tmp_path):
    (write_yolo(tmp_path) / "data.yaml").unlink()
    put(tmp_path / "labels/train/classes.txt", "green\r\nred\r\n\r\n")
    put(tmp_path / "images/train/._00.png", "litter")
    for path in list(tmp_path.glob("*/val/*")):
        path.rename(path.with_suffix(path.suffix.upper()))
    assert_is_the_clean_set(open_dataset(tmp_path))


def test_links_that_lead_in_circles_are_followed_once(tmp_path):
    (write_yolo(tmp_path) / "data.yaml").unlink()
    put(tmp_path / "classes.txt", "green\nred")
    (tmp_path / "labels/train/other").symlink_to(tmp_path / "labels/val")
    (tmp_path / "labels/val/other").symlink_to(tmp_path / "labels/train")
    (tmp_path / "images/up").symlink_to(tmp_path.parent)
    assert_is_the_clean_set(open_dataset(tmp_path))


def test_polygons_and_boxes_past_the_edge(tmp_path):
    put(write_yolo(tmp_path) / "labels/train/00.txt", "0 0.25 0.25 0.5 0.25 0.5 0.75\n1 0.9 0.5 0.4 0.5\n")
    dataset = open_dataset(tmp_path)
    np.testing.assert_allclose(dataset.splits["train"][0].boxes_xyxy, [[24, 16, 48, 48], [67.2, 16, 96, 48]])
    assert [note.split(" (")[0] for note in dataset.notes] == [
        "polygons and turned boxes replaced by their bounding boxes: 1",
        "boxes clipped to the frame: 1",
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("7 0.5 0.5 0.1 0.1", "class 7, but the set names 2"),
        ("0 48 32 10 10", "not pixels"),
        ("0 0.5 0.5 0.1", "4 values"),
        ("red 0.5 0.5 0.1 0.1", "expected numbers"),
        ("0.5 0.5 0.5 0.1 0.1", "not a class number"),
        ("0 nan 0.5 0.1 0.1", "coordinates"),
    ],
)
def test_a_bad_row_is_named(row, cause, tmp_path):
    put(write_yolo(tmp_path) / "labels/val/16.txt", f"\n{row}\n")
    with pytest.raises(InputError, match=rf"16\.txt line 2: .*{cause}"):
        open_dataset(tmp_path)


def test_class_names_as_people_type_them(tmp_path):
    edit(write_voc(tmp_path / "voc"), "Annotations/0[01].xml", lambda text: text.replace(">red<", ">Red <"))
    edit(write_coco(tmp_path / "coco"), "annotations/*val*", lambda text: text.replace('"red"', '" RED"'))
    for name in ("voc", "coco"):
        assert_is_the_clean_set(dataset := open_dataset(tmp_path / name))
        assert dataset.notes[0].startswith("class names merged with another spelling: 1")


def test_unmatched_images_and_labels_are_counted(tmp_path):
    (write_yolo(tmp_path) / "images/train/00.png").rename(tmp_path / "images/train/other.png")
    assert [note.split(" (")[0] for note in open_dataset(tmp_path).notes] == [
        "images without a label file, used as background: 1",
        "label files without an image, left out: 1",
    ]


@pytest.mark.parametrize(("width", "height"), [(96, 64), (64, 96)])
def test_a_sideways_photo_is_read_the_way_that_it_was_labelled(width, height, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(next(scenes())[2]).save(write_voc(tmp_path) / "JPEGImages/00.png", exif=exif)
    size = f"<annotation><size><width>{width}</width><height>{height}</height></size>"
    edit(tmp_path, "Annotations/00.xml", lambda text: text.replace("<annotation>", size))
    photo = open_dataset(tmp_path).splits["train"][0].picture
    assert photo.read().shape[:2] == (photo.height, photo.width) == (height, width)


def test_difficult_and_crowd_boxes_are_ignored(tmp_path):
    edit(
        write_voc(tmp_path / "voc"),
        "Annotations/00.xml",
        lambda t: t.replace("<difficult>0", "<difficult>1", 1),
    )
    edit(
        write_coco(tmp_path / "coco"),
        "annotations/*train*",
        lambda t: t.replace('"bbox"', '"iscrowd": 1, "bbox"', 1),
    )
    for name in ("voc", "coco"):
        assert open_dataset(tmp_path / name).splits["train"][0].ignored.tolist() == [True, False]


def test_coco_files_may_number_classes_differently(tmp_path):
    content = json.loads((path := write_coco(tmp_path) / "annotations/instances_val2017.json").read_text())
    for item in content["categories"]:
        item["id"] = 30 - item["id"]
    for item in content["annotations"]:
        item["category_id"] = 30 - item["category_id"]
    put(path, json.dumps(content))
    assert_is_the_clean_set(open_dataset(tmp_path))


@pytest.mark.parametrize(
    ("write", "file", "content", "cause"),
    [
        (write_voc, "Annotations/00.xml", "<annotation>", "00.xml: not valid XML"),
        (
            write_voc,
            "Annotations/00.xml",
            '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>',
            "00.xml: not valid XML",
        ),
        (write_voc, "Annotations/lost.xml", "<annotation/>", "no image called 'lost'"),
        (write_coco, "annotations/instances_val2017.json", "{", "not valid JSON"),
        (write_yolo, "images/val/16.png", "", "16.png: not a readable image"),
        (write_yolo, "data.yaml", "names: [a, 'a ']", "two classes are called 'a'"),
        (write_yolo, "data.yaml", "train: gone/images", "'gone/images', which does not exist"),
        (write_yolo, "data.yaml", "train: gone\nnames: [a]", "'gone', which does not exist"),
    ],
)
def test_a_bad_file_is_named(write, file, content, cause, tmp_path):
    put(write(tmp_path) / file, content)
    with pytest.raises(InputError, match=cause):
        open_dataset(tmp_path)


def test_validating_on_the_training_folder_does_not_leak(tmp_path):
    put(write_yolo(tmp_path) / "data.yaml", "train: images/train\nval: images/train\nnames: [green, red]")
    names = [s.picture.name for samples in open_dataset(tmp_path).splits.values() for s in samples]
    assert len(names) == len(set(names)) == 16


def test_fingerprint_follows_content_and_not_place(tmp_path):
    first = open_dataset(write_yolo(tmp_path / "a")).fingerprint
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    assert open_dataset(tmp_path / "b").fingerprint == first
    put(tmp_path / "a/labels/test/27.txt", "0 0.5 0.5 0.1 0.1")
    put(tmp_path / "b/images/test/27.png", np.zeros((64, 96, 3), np.uint8))
    assert len({first, *(open_dataset(tmp_path / name).fingerprint for name in "ab")}) == 3


def test_exif_rotation_is_applied_to_size_and_pixels(tmp_path):
    upright = next(scenes())[2]
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(upright)).save(tmp_path / "a.png", exif=exif)
    photo = Photo.open(tmp_path / "a.png")
    assert (photo.width, photo.height) == (96, 64)
    np.testing.assert_array_equal(photo.read(), upright)


@pytest.mark.parametrize(
    ("name", "counts", "test_boxes"),
    [
        ("apples", [581, 175, 208], 1592),
        ("sugarcane", [98, 17, 49], 144),
        ("insects", [67, 18, 35], 3318),
        ("cherries", [239, 44, 75], 702),
        ("blood_cells", [205, 87, 72], 945),
    ],
)
def test_real_sets(name, counts, test_boxes, real_data):
    splits = read_labels(real_data / name)[1].samples
    assert [len(splits[split]) for split in SPLITS] == counts
    assert sum(len(s.class_ids) for s in splits["test"]) == test_boxes
