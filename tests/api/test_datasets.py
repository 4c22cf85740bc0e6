import functools
import http.server
import json
import shutil
import threading
import zipfile

import numpy as np
import pytest
import yaml
from PIL import Image

import slimlab
from slimlab.data import apples
from slimlab.data.sources import open_dataset
from tests.data.formats.test_readers import assert_is_the_clean_set, edit
from tests.helpers import cli, put, textured, write_coco, write_voc, write_yolo


def test_a_clean_set(patches, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    report = json.loads(cli("data", "check", patches, "--json").stdout)
    assert [report[key] for key in ("classes", "images", "boxes", "problems")] == [
        ["green", "red"],
        28,
        56,
        [],
    ]
    assert report["splits"]["val"] == {"images": 6, "boxes": 12, "per_class": {"green": 6, "red": 6}}
    assert "No problems." in cli("data", "check", patches).stdout
    assert len([Image.open(path).load() for path in tmp_path.glob("reports/data-patches/*.??g")]) == 4


def test_nothing_is_written_into_the_data_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(write_yolo(tmp_path))
    before = sorted(tmp_path.rglob("*"))
    assert cli("data", "check", ".").exit_code == 0
    assert cli("data", "check", ".", "-o", "figures").exit_code == 2
    assert cli("data", "convert", "data.yaml", "--to", "voc", "-o", "copy").exit_code == 2
    assert sorted(tmp_path.rglob("*")) == before


def test_every_problem_is_listed_with_its_file_and_line(tmp_path):
    put(
        write_yolo(tmp_path) / "labels/train/00.txt",
        "0 48 32 9 9\n0 0.5 0.5 0.1 0.1\n7 0.5 0.5 0.1 0.1\n1 1 1 0.2 0.2",
    )
    (cut := tmp_path / "images/val/16.png").write_bytes(cut.read_bytes()[:3000])
    shutil.copy(tmp_path / "images/train/01.png", tmp_path / "images/test/27.png")
    outcome = cli("data", "check", tmp_path, "--json")
    report = json.loads(outcome.stdout)
    found = [(p["severity"], p["file"][-6:], p["line"]) for p in report["problems"]]
    assert found == [
        ("error", "00.txt", 1),
        ("error", "00.txt", 3),
        ("repair", "00.txt", 4),
        ("error", "16.png", None),
        ("warning", "27.png", None),
    ]
    assert "test image is a duplicate of the train image" in report["problems"][-1]["message"]
    assert (outcome.exit_code, report["images"], report["boxes"]) == (2, 27, 54)


def test_a_voc_problem_has_its_line(tmp_path):
    edit(
        write_voc(tmp_path),
        "Annotations/03.xml",
        lambda text: text.replace("<object>", "\n<object>").replace(">red", ">"),
    )
    errors = [p for p in slimlab.check_data(tmp_path).problems if p.severity == "error"]
    assert [(p.file[-6:], p.line, p.message) for p in errors] == [("03.xml", 3, "an <object> has no <name>")]


def test_a_resized_and_brightened_copy_is_a_near_duplicate(tmp_path):
    original = Image.open(put(write_yolo(tmp_path) / "images/train/00.png", textured(0)))
    put(tmp_path / "images/test/26.png", textured(1))
    original.resize((200, 150)).point(lambda value: value * 0.8 + 30).save(
        tmp_path / "images/test/copy.jpg", quality=60
    )
    (warning,) = [p for p in slimlab.check_data(tmp_path).problems if p.severity == "warning"]
    assert warning.file.endswith("copy.jpg")
    assert "near-duplicate" in warning.message


@pytest.mark.parametrize("write", [write_yolo, write_voc, write_coco])
@pytest.mark.parametrize("format", ["yolo", "voc", "coco"])
def test_a_converted_set_reads_the_same(write, format, tmp_path):
    arguments = "data", "convert", write(tmp_path / "in"), "--to", format, "-o", tmp_path / "out"
    assert cli(*arguments).exit_code == 0
    assert_is_the_clean_set(open_dataset(tmp_path / "out"))
    assert "is there already" in cli(*arguments).stderr


def test_converting_keeps_namesakes_apart_and_stores_photos_upright(tmp_path):
    source, exif = write_yolo(tmp_path / "in"), Image.Exif()
    exif[0x0112] = 8
    Image.fromarray(textured(0)).save(source / "images/val/00.png", exif=exif)
    put(source / "labels/val/00.txt", "1 0.25 0.25 0.1 0.1")
    before, after = (
        open_dataset(path).splits["val"][0]
        for path in (source, slimlab.convert_data(source, tmp_path / "o", to="voc"))
    )
    assert (after.picture.name, after.picture.orientation) == ("00_2.png", 1)
    np.testing.assert_array_equal(after.picture.read(), before.picture.read())
    np.testing.assert_allclose(after.boxes_xyxy, before.boxes_xyxy, atol=1e-3)


@pytest.mark.parametrize(
    ("side", "box", "expected"),
    [(96, 0.2, (256, None)), (1000, 0.04, (416, None)), (4000, 0.006, (320, 544))],
)
def test_init_suits_the_size_of_the_objects(side, box, expected, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for grey, split in enumerate(("train", "val", "test")):
        put(tmp_path / f"my: 甘蔗/images/{split}/a.jpg", np.full((side, side, 3), 50 * grey, np.uint8))
        put(tmp_path / f"my: 甘蔗/labels/{split}/a.txt", f"0 0.5 0.5 {box} {box}")
    assert cli("init", "my: 甘蔗", "-o", "recipes/r.yaml").exit_code == 0
    recipe = yaml.safe_load((tmp_path / "recipes/r.yaml").read_text())
    assert (recipe["image_size"], recipe.get("tiling", {}).get("size")) == expected
    assert len(slimlab.plan("recipes/r.yaml", changes={"image_size": 64})) == 12
    assert "is there already" in cli("init", "my: 甘蔗", "-o", "recipes/r.yaml").stderr


@pytest.fixture
def served(tmp_path):
    """The address of a small archive that is laid out like the source."""
    with zipfile.ZipFile(tmp_path / "source.zip", "w") as archive:
        for tree in ("17kv1r16k", "17kv1r22k"):
            for tile in range(3):
                archive.write(
                    put(tmp_path / "tile.jpg", textured(tile)), f"x/data/images/DSC_1_{tree}_{tile}.jpg"
                )
                archive.writestr(f"x/../../labels/DSC_1_{tree}_{tile}.txt", "0 0.5 0.5 0.1 0.1")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}/source.zip"
        server.shutdown()


def test_get_keeps_the_even_tiles_and_splits_by_tree(served, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for url, cause in [(served + "x", "404"), (served, "the reference set has")]:
        outcome = cli("data", "get", "apples", "--url", url, "-o", tmp_path / "apples")
        assert (outcome.exit_code, cause in outcome.stderr, [*tmp_path.glob("*apples")]) == (1, True, [])
    monkeypatch.setattr(apples, "IMAGES", {"train": 2, "test": 2})
    folder = slimlab.get_data("apples", tmp_path / "apples", url=served)
    assert sorted(path.name for path in folder.glob("labels/test/*")) == [
        f"DSC_1_17kv1r22k_{n}.txt" for n in (0, 2)
    ]
    assert Image.open(folder / "images/train/DSC_1_17kv1r16k_2.jpg").size == (416, 416)


def test_the_rule_gives_the_reference_split(real_data):
    images = list((real_data / "apples/images").glob("*/*.jpg"))
    assert len(images) == sum(apples.IMAGES.values())
    assert all(apples.split_of_tree(image.name.split("_")[2]) == image.parent.name for image in images)


def test_an_empty_split_is_an_error_that_names_its_cause_unless_another_error_does(tmp_path):
    put(
        write_yolo(tmp_path) / "data.yaml", "train: images/train\nval: images/val/16.png\nnames: [green, red]"
    )
    (error,) = [p for p in slimlab.check_data(tmp_path / "data.yaml").problems if p.severity == "error"]
    assert "no test split is given, so 0 val images are held out" in error.message
    put(tmp_path / "labels/val/16.txt", "0 48 32 9 9")
    (error,) = [p for p in slimlab.check_data(tmp_path / "data.yaml").problems if p.severity == "error"]
    assert error.file.endswith("16.txt")
