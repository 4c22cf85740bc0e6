"""COCO, Label Studio and LabelMe files as their tools write them."""

import json

import numpy as np
import pytest
from pycocotools import mask as coco_mask

from slimlab import InputError
from slimlab.data.formats.coco_schema import segmentation_outline
from slimlab.data.formats.detect import read_labels
from slimlab.data.sources import open_dataset
from tests.data.formats.test_frames import change_coco
from tests.data.formats.test_readers import assert_is_the_clean_set, edit
from tests.data.formats.test_tool_exports import write_label_studio
from tests.helpers import CLASSES, put, scenes, textured, write_coco


def only_polygons(content):
    for item in content["annotations"]:
        x, y, width, height = item.pop("bbox")
        item["segmentation"] = [
            [x, y, x + 3, y, x, y + 3],
            [x + width, y + height, x + 5, y + 5, x + 5, y + 6],
        ]


def empty_fields(content):
    for item in content["annotations"]:
        item.update(iscrowd=None, segmentation=None)


def text_ids(content):
    for entry in content["images"] + content["categories"]:
        entry["id"] = f"id-{entry['id']}"
    for item in content["annotations"]:
        item.update(image_id=f"id-{item['image_id']}", category_id=f"id-{item['category_id']}")


def parent_category(name):
    def change(content):
        children = [category | {"supercategory": name} for category in content["categories"]]
        content["categories"] = [{"id": 0, "name": name, "supercategory": "none"}, *children]

    return change


@pytest.mark.parametrize(
    "change", [only_polygons, empty_fields, text_ids, parent_category("patches"), parent_category("red")]
)
def test_coco_as_tools_write_it(change, tmp_path):
    assert_is_the_clean_set(open_dataset(change_coco(write_coco(tmp_path), change)))


def test_coco_files_for_other_tasks_are_passed_over(tmp_path):
    instances = write_coco(tmp_path) / "annotations/instances_val2017.json"
    keypoints = put(instances.with_name("person_keypoints_val2017.json"), instances.read_text())
    dataset = open_dataset(tmp_path)
    assert_is_the_clean_set(dataset)
    assert [problem.place.file for problem in dataset.problems] == [keypoints]


def test_a_run_length_mask_has_the_box_that_pycocotools_gives():
    rng = np.random.default_rng(0)
    for _ in range(50):
        mask = np.zeros((40, 70), np.uint8, order="F")
        for x, y, width, height in rng.integers((0, 0, 1, 1), (70, 40, 30, 60), (2, 4)):
            mask[y : y + height, x : x + width] = 1
        encoded = coco_mask.encode(mask)
        outline = segmentation_outline({"size": encoded["size"], "counts": encoded["counts"].decode()})
        assert [*outline.min(axis=0), *np.ptp(outline, axis=0)] == coco_mask.toBbox(encoded).tolist()


def rectangle_with_labels(tasks):
    for task in tasks:
        results = []
        for number, result in enumerate(task["annotations"][0]["result"]):
            names = result["value"].pop("rectanglelabels")
            results += [result | {"id": f"r{number}"}]
            results += [{"id": f"r{number}", "value": result["value"] | {"labels": names}}]
        task["annotations"][0]["result"] = results
    return tasks


def labels_without_a_shape(tasks):
    for task in rectangle_with_labels(tasks):
        for result in task["annotations"][0]["result"][1::2]:
            result["value"] = {"labels": result["value"]["labels"]}
    return tasks


def completions_and_predictions(tasks):
    guess = {"result": [{"value": {"x": 1, "y": 1, "width": 9, "height": 9, "rectanglelabels": ["blue"]}}]}
    return [
        {"data": task["data"], "completions": task["annotations"], "predictions": [guess]} for task in tasks
    ]


def minimal(tasks):
    records = []
    for number, task in enumerate(tasks):
        values = [result["value"] for result in task["annotations"][0]["result"]]
        records.append(
            task["data"] | {"id": number, "label": values, "annotator": 1, "annotation_id": number}
        )
    return records


@pytest.mark.parametrize(
    "change",
    [
        rectangle_with_labels,
        labels_without_a_shape,
        completions_and_predictions,
        minimal,
        lambda tasks: minimal(rectangle_with_labels(tasks)),
    ],
)
def test_label_studio_as_it_exports(change, tmp_path):
    edit(write_label_studio(tmp_path), "*.json", lambda text: json.dumps(change(json.loads(text))))
    dataset = open_dataset(tmp_path)
    assert_is_the_clean_set(dataset)
    assert dataset.problems == []


def test_label_studio_uploads_lose_spaces_and_brackets(tmp_path):
    edit(write_label_studio(tmp_path), "*.json", lambda text: text.replace("%20a.png", "_a_2.png"))
    for path in list(tmp_path.glob("*/*.png")):
        path.rename(path.with_stem(f"{path.stem} (2)"))
    assert_is_the_clean_set(open_dataset(tmp_path))
    put(tmp_path / "train/00 a 2.png", textured(0))
    with pytest.raises(InputError, match=r"could be '00 a \(2\)\.png' or '00 a 2\.png'"):
        open_dataset(tmp_path)


def labelme_text(shapes, image_path="a.png", width=320, height=240):
    return json.dumps({"shapes": shapes, "imagePath": image_path, "imageWidth": width, "imageHeight": height})


@pytest.mark.parametrize("folder", ["{split}", "json"])
@pytest.mark.parametrize(
    "points",
    [
        lambda x1, y1, x2, y2: [[x2, y1], [x1, y2]],
        lambda x1, y1, x2, y2: [[x2, y2], [x1, y2], [x1, y1], [x2, y1]],
        lambda x1, y1, x2, y2: [[x1 / 96, y1 / 64], [x2 / 96, y2 / 64]],
    ],
)
def test_labelme_rectangles(points, folder, tmp_path):
    for split, name, image, boxes in scenes():
        put(tmp_path / split / f"{name}.png", image)
        shapes = [
            {"label": CLASSES[c], "shape_type": "rectangle", "points": points(*box)} for c, *box in boxes
        ]
        put(
            tmp_path / folder.format(split=split) / f"{name}.json",
            labelme_text(shapes, "..\\old.png", 96, 64),
        )
    assert_is_the_clean_set(open_dataset(tmp_path))


def test_labelme_shapes(tmp_path):
    def shape(kind, points, label="bud", **fields):
        return {"label": label, "shape_type": kind, "points": points, **fields}

    shapes = [
        shape("circle", [[50, 50], [53, 54]], difficult=True),
        shape("rotation", [[20, 10], [30, 20], [20, 30], [10, 20]], direction=0.785),
        shape("polygon", [[100, 100], [110, 100], [100, 110]], group_id=0),
        shape("polygon", [[150, 150], [140, 150], [150, 140]], group_id=0),
        shape("polygon", [[200, 10], [210, 10], [200, 20]], "leaf", group_id=0),
        shape("point", [[5, 5]], "tip"),
        shape("linestrip", [[5, 5], [9, 9], [9, 20]], "stem"),
    ]
    put(tmp_path / "a.json", labelme_text(shapes))
    put(tmp_path / "a.png", textured(0))
    put(tmp_path / "b.png", textured(1))
    reading = read_labels(tmp_path)[1]
    labelled, background = reading.samples[None]
    assert reading.classes == ["bud", "leaf"]
    boxes = [[45, 45, 55, 55], [10, 10, 30, 30], [100, 100, 150, 150], [200, 10, 210, 20]]
    assert labelled.boxes_xyxy.tolist() == boxes
    assert labelled.ignored.tolist() == [True, False, False, False]
    assert len(background.class_ids) == 0
    assert [p.place.number for p in reading.problems if p.message == "points and lines, left out"] == [6, 7]
