"""YOLO's class lists, rows and label folders."""

import numpy as np
import pytest

from slimlab import InputError
from tests.data.formats.reading import BOX, ROW, VOC, classes_by_photo, photos, read, splits, three_splits
from tests.helpers import put

SECOND_CLASS = "1" + ROW[1:]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("labels.txt", "pear\nplum\n"),
        ("_darknet.labels", "pear\nplum"),
        ("cfg/obj.names", "pear\nplum"),
        ("Class_Names.txt", "0: pear\n1: plum"),
        ("notes.json", '{"categories": [{"id": 1, "name": "plum"}, {"id": 0, "name": "pear"}]}'),
        ("classes.json", '["pear", "plum"]'),
        ("fruit.yml", "names: [pear, plum]"),
    ],
)
def test_class_lists(name, content, tmp_path):
    photos(tmp_path / "images", "a", tmp_path / "labels", SECOND_CLASS)
    put(tmp_path / name, content)
    assert classes_by_photo(tmp_path) == {"a": ["plum"]}


def test_each_folders_numbers_are_those_of_its_own_list(tmp_path):
    for folder, name, names in (("x", "a", "pear\nplum"), ("y", "b", "Plum\nfig")):
        photos(tmp_path / folder, name, content=ROW + "1 0.2 0.2 0.1 0.1")
        put(tmp_path / folder / "classes.names", names)
    assert classes_by_photo(tmp_path) == {"a": ["pear", "plum"], "b": ["plum", "fig"]}
    photos(tmp_path / "z", "c")
    with pytest.raises(InputError, match=r"z: has no class list, and .* differ"):
        read(tmp_path)


def test_two_exports_in_one_folder_meet_by_name(tmp_path):
    for folder, name, names in (("x", "a", "[pear, plum]"), ("y", "b", "[plum, pear]")):
        photos(tmp_path / folder / "images", name, tmp_path / folder / "labels")
        put(tmp_path / folder / "data.yaml", f"train: images\nnames: {names}")
    assert classes_by_photo(tmp_path) == {"a": ["pear"], "b": ["plum"]}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"data.yaml": "names: [a, b]", "labels/classes.txt": "b\na"}, "calls class 0 'b', but .* 'a'"),
        ({"classes.txt": "a\nb", "labels/classes.txt": "b\na"}, "labelImg may have changed the order"),
        ({"classes.txt": "a\nb", "obj.names": "a\nc"}, "calls class 1 'c', but .* 'b'"),
        ({"data.yaml": "nc: 3\nnames: [a, b]"}, "'nc' is 3, but data.yaml names 2"),
        ({"obj.data": "classes=1\nnames=obj.names", "obj.names": "a\nb"}, "'classes' is 1, but obj.names"),
        ({"obj.data": "names=gone.names"}, "'gone.names', which does not exist"),
        ({"data.yaml": "names:\n  0: a\n  1:"}, "class 1 has no name"),
        ({"fruit.txt": "pear\nplum"}, "fruit.txt: looks like a list of class names"),
        ({"label_map.pbtxt": "item { id: 1 }"}, "looks like a list of class names"),
    ],
)
def test_class_names_are_never_guessed(files, cause, tmp_path):
    photos(tmp_path / "images", "x", tmp_path / "labels")
    for name, content in files.items():
        put(tmp_path / name, content)
    with pytest.raises(InputError, match=cause):
        read(tmp_path)


@pytest.mark.parametrize(
    ("row", "config"),
    [
        ("0 0.5 0.5 0.25 0.25 0.87", ""),
        ("0 0.5 0.5 0.25 0.25 31", ""),
        ("0,0.5,0.5,0.25,0.25", ""),
        ("0, 0.5, 0.5, 0.25, 0.25,", ""),
        ("0;0.5;0.5;0.25;0.25", ""),
        ("0 0,5 0,5 0,25 0,25", ""),
        ("0;0,5;0,5;0,25;2,5E-1", ""),
        ("0 0.5 0.5 0.25 0.25 0.45 0.45 0.55 0.55", "kpt_shape: [2, 2]"),
        ("0 0.5 0.5 0.25 0.25 0.45 0.45 2 0 0 0", ""),
        ("0 0.5 0.5 0.25 0.25 0.45 0.45 2", ""),
        ("0 0.375 0.375 0.625 0.375 0.625 0.625 0.375 0.625", ""),
        ("0 0.5 0.375 0.625 0.5 0.5 0.625 0.375 0.5 7", ""),
        ("0 0.5 0.375 0.625 0.625 0.375 0.625", "task: segment"),
    ],
)
def test_rows_that_mean_the_same_box(row, config, tmp_path):
    photos(tmp_path, "ab", content=row)
    put(tmp_path / "data.yaml", f"names: [pear]\n{config}")
    np.testing.assert_allclose(read(tmp_path).samples[None][0].boxes_xyxy, [BOX])


def test_polygons_of_several_lengths_are_not_taken_for_keypoints(tmp_path):
    triangle = "0 0.5 0.375 0.625 0.625 0.375 0.625"
    photos(tmp_path, "a", content=triangle)
    photos(tmp_path, "b", content=triangle + " 0.4 0.5")
    photos(tmp_path, "c", content=triangle + " 0.4 0.5 0.45 0.4")
    np.testing.assert_allclose([sample.boxes_xyxy[0] for sample in read(tmp_path).samples[None]], [BOX] * 3)


@pytest.mark.parametrize(
    ("rows", "config", "cause"),
    [
        ("0 0.7 0.7 0.1 0.1 0.68 0.68 0.72 0.72", "", "polygons, or boxes with keypoints"),
        ("0 0.7 0.7 0.1 0.1 0.68 0.68 1 0.72 0.72 1", "", "polygons, or boxes with keypoints"),
        ("0 0.7 0.7 0.1 0.1 0.68 0.68", "kpt_shape: [3, 2]", "keypoints of kpt_shape has 11"),
        ("0 0.5 0.5 0.2 0.1 -0.78", "", "no confidence or track number"),
        ("0 50 50 25 25", "", "not pixels or percent"),
        ("0 0.1 0.1 0.9 0.9", "", "left top right bottom"),
        ("0 0.05 0.3 0.3 0.5\n0 0.7 0.6 0.9 0.7", "", "left top right bottom"),
        ("".join(f"0 0.05 0.{n} 0.2 0.1\n" for n in range(2, 8)), "", "left top width height"),
    ],
)
def test_rows_that_would_be_misread_are_refused(rows, config, cause, tmp_path):
    photos(tmp_path, "a", content=rows)
    put(tmp_path / "data.yaml", f"names: [pear]\n{config}")
    with pytest.raises(InputError, match=rf"a\.txt line \d: .*{cause}"):
        read(tmp_path)


@pytest.mark.parametrize("with_voc", [False, True])
def test_labels_in_a_folder_of_their_own(with_voc, tmp_path):
    put(tmp_path / "classes.txt", "pear")
    for split, count in (("Train", 1), ("Test", 2)):
        rows = ROW + "0 0.2 0.2 0.1 0.1" if count == 2 else ROW
        photos(tmp_path / "Images" / split, "ab", tmp_path / "Annotations" / split / "YOLO", rows)
        if with_voc:
            put(tmp_path / "Annotations" / split / "VOC/a.xml", VOC)
    assert splits(tmp_path) == {"train": "ab", "test": "ab"}
    assert [len(sample.class_ids) for sample in read(tmp_path).samples["test"]] == [2, 2]
    assert splits(tmp_path / "Images/Test") == {"test": "ab"}


@pytest.mark.parametrize("folder", ["labels", "boxes"])
def test_label_files_that_keep_the_images_suffix(folder, tmp_path):
    photos(tmp_path / "images", "a", tmp_path / folder, suffix=".png.txt")
    assert classes_by_photo(tmp_path) == {"a": ["0"]}


def test_a_models_results_do_not_label_background_photos(tmp_path):
    photos(three_splits(tmp_path) / "images/test", "z", tmp_path / "runs/detect/predict/labels")
    assert classes_by_photo(tmp_path)["z"] == []


@pytest.mark.parametrize("matched", ["", "d"])
def test_labels_that_match_no_image_stop_the_set(matched, tmp_path):
    photos(tmp_path / "images", "abc", content=None)
    photos(tmp_path / "images", matched, tmp_path / "labels")
    for name in "abc":
        put(tmp_path / f"labels/old_{name}.txt", ROW)
    with pytest.raises(
        InputError, match=r"have no label file, while 3 label files match no image \(in .*labels"
    ):
        read(tmp_path)
