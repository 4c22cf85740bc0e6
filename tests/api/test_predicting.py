import csv
import json
import shutil
from collections import Counter

import cv2
import numpy as np
import pytest
from PIL import Image

import slimlab
from slimlab.inference.detections import ious
from slimlab.report.drawing import write
from tests.helpers import cli, needs_chinese_font, put, scenes


@pytest.fixture(scope="module")
def model(results):
    return results.path.parent / results.rows[0].file


def test_a_folder_gives_the_boxes_that_eval_scores(model, patches, tmp_path):
    assert cli("predict", model, patches / "images/test", "-o", tmp_path).exit_code == 0
    images = json.loads((tmp_path / "detections.json").read_text())["images"]
    errors = slimlab.evaluate(model, patches).errors
    assert sum(len(image["detections"]) for image in images) == sum(dict(errors).values()) - errors.missed
    rows = list(csv.DictReader((tmp_path / "counts.csv").read_text().splitlines()))
    hits = 0
    for row, image, (*_, labels) in zip(rows, images, list(scenes())[-6:], strict=True):
        assert int(row["red"]) == Counter(one["class"] for one in image["detections"])["red"]
        boxes = np.reshape([one["box_xyxy"] for one in image["detections"]], (-1, 4))
        hits += (ious(boxes, np.array(labels)[:, 1:]).max(axis=0, initial=0) >= 0.49).sum()
        assert Image.open(tmp_path / f"{row['file']}.jpg").size == (96, 64)
    assert hits >= errors.correct > 2


def test_a_turned_photo_gives_the_boxes_of_the_upright_one(model, tmp_path):
    upright, exif = next(scenes())[2], Image.Exif()
    exif[0x0112] = 6
    put(tmp_path / "in/=a.png", upright)
    Image.fromarray(np.rot90(upright)).save(tmp_path / "in/甘蔗.PNG", exif=exif)
    plain, turned = slimlab.predict(model, tmp_path / "in", tmp_path / "out", confidence=0.05).images
    assert plain.found.boxes_xyxy.tolist() == turned.found.boxes_xyxy.tolist() != []
    assert "\n'=a.png," in (tmp_path / "out/counts.csv").read_text()


def test_a_video_gives_a_row_a_frame_and_a_copy(model, tmp_path):
    writer = cv2.VideoWriter(str(tmp_path / "walk.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (96, 64))
    for *_, image, _ in list(scenes())[:5]:
        writer.write(cv2.cvtColor(image, cv2.COLOR_RGB2BGR))
    writer.release()
    result = slimlab.predict(model, tmp_path / "walk.avi", tmp_path / "out")
    assert [image.frame for image in result.images] == [0, 1, 2, 3, 4]
    assert sum(len(image.found) for image in result.images) > 3
    copy = cv2.VideoCapture(str(tmp_path / "out/walk.avi.mp4"))
    assert (copy.get(cv2.CAP_PROP_FRAME_COUNT), copy.get(cv2.CAP_PROP_FPS)) == (5, 10)


def test_a_damaged_file_is_named_and_the_others_are_done(model, patches, tmp_path):
    source = shutil.copytree(patches / "images/test", tmp_path / "in")
    put(source / "22.png", "no image")
    put(source / "film.mp4", "no video")
    outcome = cli("predict", model, source, "-o", tmp_path / "out")
    assert outcome.exit_code == 2
    assert "22.png: not a readable image" in outcome.stderr
    assert "film.mp4: not a readable video" in outcome.stderr
    assert len((tmp_path / "out/counts.csv").read_text().splitlines()) == 6


def test_only_earlier_predictions_are_overwritten(model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    photo, other = (put(tmp_path / name / "a.jpg", next(scenes())[2]) for name in ("in", "other"))
    before = photo.read_bytes()
    for source, output in [(photo, "in"), ("in", "in/out"), ("in", "other")]:
        assert cli("predict", model, source, "-o", output).exit_code == 2
    assert photo.read_bytes() == other.read_bytes() == before
    assert [cli("predict", model, "in", *more).exit_code for more in [(), (), ("-o", "predictions/in")]] == [
        0
    ] * 3
    assert sorted(path.name for path in (tmp_path / "predictions").iterdir()) == ["in", "in-2"]


def test_tiles_find_what_a_whole_photo_is_too_coarse_for(results, tmp_path):
    dense = results.path.parent / results.variants["baseline"].checkpoint
    for seed, split in enumerate(("train", "val", "test"), 1):
        parts = list(scenes(seed))[:12]
        images = [image for *_, image, _ in parts]
        put(
            tmp_path / f"big/images/{split}/a.png",
            np.vstack([np.hstack(images[i : i + 4]) for i in (0, 4, 8)]),
        )
        rows = [
            f"{c} {(x1 + x2) / 768 + n % 4 / 4} {(y1 + y2) / 384 + n // 4 / 3} "
            f"{(x2 - x1) / 384} {(y2 - y1) / 192}"
            for n, (*_, boxes) in enumerate(parts)
            for c, x1, y1, x2, y2 in boxes
        ]
        put(tmp_path / f"big/labels/{split}/a.txt", "\n".join(rows))
    recipe = f"""
data: big
image_size: 64
runtimes: onnxruntime
latency: {{rounds: 1}}
stages: [{{load: {{checkpoint: {dense}}}}}]
variants:
  baseline:
  tiled: {{set: {{tiling: {{size: 96, overlap: 0.4}}}}, then: [{{finetune: {{epochs: 20}}}}]}}
finish: [export]
"""
    whole, tiled = (run := slimlab.run(put(tmp_path / "tiles.yaml", recipe), workdir=tmp_path)).rows
    assert (whole.inputs, tiled.inputs) == (1, 1 + 6 * 3)
    assert whole.ap50 + 0.4 < tiled.ap50
    found = slimlab.Predictor(run.path.parent / tiled.file)(
        np.asarray(Image.open(tmp_path / "big/images/test/a.png"))
    )
    assert len(found) == sum(tiled.errors.values()) - tiled.errors["missed"]


@pytest.mark.parametrize(
    "photo", [None, np.zeros((8, 8), np.uint8), np.zeros((8, 8, 3)), np.zeros((0, 8, 3), np.uint8)]
)
def test_the_predictor_refuses_what_is_no_photo(photo, model):
    with pytest.raises(slimlab.InputError, match="RGB array"):
        slimlab.Predictor(model)(photo)


@needs_chinese_font
def test_chinese_names_are_drawn_as_their_own_glyphs():
    images = np.zeros((2, 40, 80, 3), np.uint8)
    for image, name in zip(images, ["甘蔗", "苹果"], strict=True):
        write(image, name, 0, 30, (255, 255, 255))
    assert (images[0] != images[1]).any()
