"""Splits that names, lists and configs give are never lost or invented."""

import pytest

from slimlab import InputError
from slimlab.data.formats.split_names import split_named
from tests.data.formats.reading import THREE_SPLITS, VOC, listed, photos, read, splits, three_splits
from tests.helpers import put, write_coco


@pytest.mark.parametrize(
    ("split", "names"),
    [
        ("train", ["Train", "train2017", "obj_train_data", "train_images", "TrainingSet"]),
        ("val", ["valid", "instances_val2017", "obj_Validation_data", "person_keypoints_val2017"]),
        ("test", ["test_set", "Testing", "test-dev2017"]),
        (None, ["vine training system", "fertiliser test 2024", "soil_test", "contest", "train_test_split"]),
    ],
)
def test_names_of_splits(split, names):
    assert [split_named(name) for name in names] == [split] * len(names)


@pytest.mark.parametrize(
    ("folders", "expected"),
    [
        (["vine training system", "fertiliser test 2024"], {None: "ab"}),
        (["test 1", "test 2"], {None: "ab"}),
        (["pears_train", "pears_test"], {"train": "a", "test": "b"}),
        (["train", "val2"], {"train": "a", "val": "b"}),
    ],
)
def test_other_words_make_a_split_only_beside_its_counterpart(folders, expected, tmp_path):
    for folder, name in zip(folders, "ab", strict=True):
        photos(tmp_path / folder, name)
    assert splits(tmp_path) == expected


@pytest.mark.parametrize("prefix", ["obj/", "data/obj/", "/content/darknet/data/obj/", "D:\\x\\obj\\", ""])
@pytest.mark.parametrize("source", ["", "obj.data"])
def test_darknet_lists(prefix, source, tmp_path):
    photos(tmp_path / "obj", "abcdefgh")
    for split, names in THREE_SPLITS.items():
        put(tmp_path / f"{split}.txt", "".join(f"{prefix}{name}.png\r\n" for name in names))
    put(tmp_path / "obj.names", "pear\n")
    put(tmp_path / "obj.data", "classes= 1\ntrain = data/train.txt\nvalid=data/val.txt\nnames=data/obj.names")
    assert splits(tmp_path / source) == THREE_SPLITS
    assert listed(tmp_path / source) == {}


@pytest.mark.parametrize(("content", "suffix"), [("0 0.5 0.5 0.1 0.1", ".txt"), (VOC, ".xml")])
def test_lists_without_a_config(content, suffix, tmp_path):
    photos(tmp_path / "all", "abcd", content=content, suffix=suffix)
    put(tmp_path / "train.txt", "a\nb\nc\n")
    put(tmp_path / "Valid.txt", "./all/d.png\n")
    assert splits(tmp_path) == {"train": "abc", "val": "d"}


def test_a_list_does_not_take_a_namesake_from_another_split(tmp_path):
    three_splits(tmp_path, "train: images/train\nval: val.txt")
    put(tmp_path / "val.txt", "images/val/e.png\nimages/val/a.png\n")
    with pytest.raises(InputError, match=r"val\.txt line 2: 'images/val/a\.png' does not exist"):
        read(tmp_path)


@pytest.mark.parametrize("key", ["validation", "Val", "VALID", "val_images"])
def test_other_spellings_of_a_key(key, tmp_path):
    three_splits(tmp_path, f"Train: images/train\n{key}: images/test\ntest: images/val")
    assert splits(tmp_path) == {"train": "abcd", "val": "gh", "test": "ef"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("test: images/tset", "'test' names 'images/tset', which does not exist"),
        ("test: /home/x/tset/images", "which does not exist"),
        ("tset: images/test", "unknown key 'tset'; did you mean 'test'"),
        ("Train: images/val", "given twice"),
    ],
)
def test_a_mistyped_split_is_an_error(line, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        read(three_splits(tmp_path, f"train: images/train\n{line}"))


def test_roboflows_missing_test_folder_is_listed_and_not_taken_from_a_neighbour(tmp_path):
    for folder, names in (("set/train", "ab"), ("set/valid", "c"), ("test", "z")):
        photos(tmp_path / folder / "images", names, tmp_path / folder / "labels")
    put(tmp_path / "set/data.yaml", "train: ../train/images\nval: ../valid/images\ntest: ../test/images")
    assert splits(tmp_path / "set") == {"train": "ab", "val": "c"}
    assert "Roboflow" in listed(tmp_path / "set")["data.yaml"]


@pytest.mark.parametrize("config", ["coco8.yaml", "project/coco8.yaml", "datasets/coco8/coco8.yaml"])
def test_a_set_under_datasets(config, tmp_path):
    three_splits(tmp_path / "datasets/coco8", None)
    put(tmp_path / "train.py", "")
    put(tmp_path / config, "path: coco8\ntrain: images/train\nval: images/val\ntest: images/test\nnames: [a]")
    assert splits(tmp_path / config) == THREE_SPLITS
    assert listed(tmp_path / config) == {}


def test_photos_in_no_split_are_listed_and_many_stop(tmp_path):
    photos(three_splits(tmp_path, None) / "extra", "x")
    assert splits(tmp_path) == THREE_SPLITS
    assert listed(tmp_path) == {"x.png": "labelled photos that lie in no split, left out"}
    photos(tmp_path / "extra", "yz")
    with pytest.raises(InputError, match="3 of the 11 labelled photos lie in no split"):
        read(tmp_path)


def test_a_config_may_leave_out_most_photos_only_if_it_is_named(tmp_path):
    three_splits(tmp_path, "train: images/val")
    assert splits(tmp_path / "data.yaml") == {"train": "ef"}
    assert len(listed(tmp_path / "data.yaml")) == 6
    with pytest.raises(InputError, match="6 of the 8 labelled photos lie in no split"):
        read(tmp_path)


@pytest.mark.parametrize("names_file", ["data.yaml", "classes.txt", "labels/train/classes.txt"])
@pytest.mark.parametrize("split", THREE_SPLITS)
def test_one_splits_folder_under_images(names_file, split, tmp_path):
    three_splits(tmp_path, None)
    put(tmp_path / names_file, "train: images/train\nnames: [pear]" if "yaml" in names_file else "pear")
    assert splits(tmp_path / "images" / split) == {split: THREE_SPLITS[split]}
    assert read(tmp_path / "images" / split).classes == ["pear"]


@pytest.mark.parametrize("folder", ["test", "test/images"])
def test_one_splits_folder_as_roboflow_lays_it_out(folder, tmp_path):
    photos(tmp_path / "train/images", "ab", tmp_path / "train/labels")
    photos(tmp_path / "test/images", "cd", tmp_path / "test/labels")
    put(tmp_path / "data.yaml", "train: ../train/images\nval: ../valid/images\nnames: [pear]")
    assert splits(tmp_path / folder) == {"test": "cd"}
    assert read(tmp_path / folder).classes == ["pear"]


def test_one_splits_folder_of_a_coco_set(tmp_path):
    assert splits(write_coco(tmp_path) / "test") == {"test": splits(tmp_path)["test"]}


def test_another_sets_names_are_not_taken_from_above(tmp_path):
    photos(tmp_path / "test", "ab")
    three_splits(tmp_path / "plums", None)
    put(tmp_path / "data.yaml", "train: plums/images/train\nnames: [plum]")
    put(tmp_path / "classes.txt", "plum")
    assert read(tmp_path / "test").classes == ["0"]


def test_the_images_folder_keeps_the_splits_of_the_lists_above_it(tmp_path):
    photos(tmp_path / "images", "abc", tmp_path / "labels")
    put(tmp_path / "train.txt", "images/a.png\nimages/b.png")
    put(tmp_path / "test.txt", "images/c.png")
    assert splits(tmp_path / "images") == {"train": "ab", "test": "c"}


def test_the_folders_of_the_labels_can_give_the_splits(tmp_path):
    for split, names in THREE_SPLITS.items():
        photos(tmp_path / "images", names, tmp_path / "labels" / split)
    assert splits(tmp_path) == THREE_SPLITS


def test_a_list_is_no_label_file_for_a_photo_of_its_name(tmp_path):
    photos(tmp_path / "images", ["a", "test"], tmp_path / "labels")
    put(tmp_path / "train.txt", "images/test.png")
    put(tmp_path / "test.txt", "images/a.png")
    assert splits(tmp_path) == {"train": "test", "test": "a"}


def test_a_darknet_config_whose_files_lie_elsewhere(tmp_path):
    photos(tmp_path / "photos", "ab")
    put(tmp_path / "lists/first.txt", f"{tmp_path}/photos/a.png\n{tmp_path}/photos/b.png")
    put(tmp_path / "cfg/pears.data", "train = lists/first.txt")
    samples = read(tmp_path / "cfg/pears.data").samples["train"]
    assert [len(sample.class_ids) for sample in samples] == [1, 1]


def test_image_sets_that_leave_out_most_photos_stop(tmp_path):
    photos(tmp_path / "JPEGImages", "abc", tmp_path / "Annotations", VOC, ".xml")
    put(tmp_path / "ImageSets/Main/train.txt", "a")
    with pytest.raises(InputError, match="2 of the 3 labelled photos lie in no split"):
        read(tmp_path)


def test_a_config_in_a_folder_of_configs(tmp_path):
    put(
        three_splits(tmp_path, None) / "configs/pears.yaml",
        "train: images/train\nval: images/test\nnames: [a]",
    )
    assert splits(tmp_path) == splits(tmp_path / "configs/pears.yaml") == {"train": "abcd", "val": "gh"}
