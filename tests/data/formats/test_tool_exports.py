"""The labelling tools' own formats, names that differ only in case, and the limits."""

import json
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from slimlab import InputError
from slimlab.data import image_cache
from slimlab.data.photos import Photo
from slimlab.data.resized import resize_all
from slimlab.data.sources import open_dataset
from slimlab.inference.letterbox import Tiling
from tests.data.formats.test_readers import assert_is_the_clean_set, edit
from tests.helpers import CLASSES, HEIGHT, WIDTH, put, scenes, textured, write_coco, write_voc, write_yolo


def write_cvat(root):
    entries = ""
    for split, name, image, boxes in scenes():
        put(root / "images" / f"{name}.png", image)
        shapes = "".join(
            f'<box label="{CLASSES[c]}" xtl="{a}" ytl="{b}" xbr="{x}" ybr="{y}"/>' for c, a, b, x, y in boxes
        )
        entries += (
            f'<image name="{name}.png" subset="{split.title()}" width="96" height="64">{shapes}</image>\n'
        )
    put(root / "annotations.xml", f"<annotations><version>1.1</version>{entries}</annotations>")
    return root


def write_label_studio(root):
    tasks = []
    for split, name, image, boxes in scenes():
        put(root / split / f"{name} a.png", image)
        values = [
            {
                "x": a / 0.96,
                "y": b / 0.64,
                "width": (x - a) / 0.96,
                "height": (y - b) / 0.64,
                "rectanglelabels": [CLASSES[c]],
            }
            for c, a, b, x, y in boxes
        ]
        done = [{"result": [{"value": value} for value in values]}, {"result": [], "was_cancelled": True}]
        tasks.append({"data": {"image": f"/data/upload/1/0a1b2c3d-{name}%20a.png"}, "annotations": done})
    put(root / "project-1.json", json.dumps(tasks))
    return root


@pytest.mark.parametrize("write", [write_cvat, write_label_studio])
def test_a_tools_own_export_reads_the_same(write, tmp_path):
    assert_is_the_clean_set(open_dataset(write(tmp_path)))


def test_turned_boxes_become_their_bounds(tmp_path):
    _, x1, y1, x2, y2 = next(scenes())[3][0]
    x, y, width, height = (x1 + x2) / 2, (y1 + y2) / 2, x2 - x1, y2 - y1
    edit(write_cvat(tmp_path / "a"), "*.xml", lambda text: text.replace("<box", '<box rotation="90"', 1))
    edit(
        write_label_studio(tmp_path / "b"),
        "*.json",
        lambda text: text.replace('"x"', '"rotation": -90, "x"', 1),
    )
    about_centre, about_corner = (
        open_dataset(tmp_path / name).splits["train"][0].boxes_xyxy[0] for name in "ab"
    )
    frame = [WIDTH, HEIGHT] * 2
    expected = np.clip([x - height / 2, y - width / 2, x + height / 2, y + width / 2], 0, frame)
    np.testing.assert_allclose(about_centre, expected, atol=1e-3)
    np.testing.assert_allclose(about_corner, np.clip([x1, y1 - width, x1 + height, y1], 0, frame), atol=1e-3)


@pytest.mark.parametrize("write", [write_yolo, write_voc, write_coco])
def test_names_that_differ_only_in_case_are_different_photos(write, tmp_path):
    expected = {
        s.picture.name: s.boxes_xyxy.tolist()
        for part in open_dataset(write(tmp_path)).splits.values()
        for s in part
    }
    names = {"00": "leaf", "01": "LEAF", "27": "Leaf"}
    for path in [path for path in tmp_path.rglob("*") if path.stem in names]:
        path.rename(path.with_stem(names[path.stem]))
    for old, new in names.items():
        edit(tmp_path, "ImageSets/Main/*", lambda text, old=old, new=new: text.replace(old, new))
        edit(
            tmp_path,
            "annotations/*.json",
            lambda text, old=old, new=new: text.replace(f"{old}.png", f"{new}.png"),
        )
    splits = open_dataset(tmp_path).splits
    found = {s.picture.name: (split, s.boxes_xyxy.tolist()) for split, part in splits.items() for s in part}
    assert [found[f"{new}.png"] for new in names.values()] == [
        (split, expected[f"{old}.png"]) for old, split in zip(names, ["train", "train", "test"], strict=True)
    ]


@pytest.mark.parametrize(
    ("write", "file"), [(write_yolo, "images/train/00.jpg"), (write_voc, "JPEGImages/00.jpg")]
)
def test_a_label_file_that_fits_two_images_is_refused(write, file, tmp_path):
    put(write(tmp_path) / file, textured(0))
    with pytest.raises(InputError, match=r"could label .*rename one"):
        open_dataset(tmp_path)


def test_class_names_are_not_read_as_numbers_or_truth_values(tmp_path):
    put(write_yolo(tmp_path) / "data.yaml", "names: {0: no, 1: 010, 2: 1.50}\ntest:")
    assert open_dataset(tmp_path).classes == ["no", "010", "1.50"]


def test_classes_that_differ_only_in_case_keep_their_places(tmp_path):
    put(write_yolo(tmp_path) / "data.yaml", "names: [bud, Bud]")
    assert open_dataset(tmp_path).in_order_of(["Bud", "x", "bud"]) == [2, 0]


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("suffix", [".jpg", ".png", ".tif"])
def test_all_eight_orientations(orientation, suffix, tmp_path):
    upright, exif = textured(0), Image.Exif()
    turned = [upright, upright[:, ::-1], upright[::-1, ::-1], upright[::-1]]
    turned += [
        upright.swapaxes(0, 1),
        np.rot90(upright),
        upright[::-1, ::-1].swapaxes(0, 1),
        np.rot90(upright, -1),
    ]
    exif[0x0112] = orientation
    Image.fromarray(turned[orientation - 1]).save(tmp_path / f"a{suffix}", exif=exif)
    photo = Photo.open(tmp_path / f"a{suffix}")
    assert (photo.width, photo.height) == (320, 240)
    assert abs(photo.read().astype(int) - upright).mean() < 6


@pytest.mark.parametrize(
    ("mode", "suffix"), [("L", ".jpg"), ("LA", ".png"), ("RGBA", ".png"), ("P", ".png"), ("CMYK", ".jpg")]
)
def test_other_colour_modes(mode, suffix, tmp_path):
    grey = textured(0)[..., :1].repeat(3, axis=2)
    Image.fromarray(grey).convert(mode, palette=Image.Palette.ADAPTIVE).save(tmp_path / f"a{suffix}")
    assert abs(Photo.open(tmp_path / f"a{suffix}").read().astype(int) - grey).mean() < 3


def test_input_past_a_limit_is_refused(tmp_path):
    header = b"IHDR" + struct.pack(">IIBBBBB", 20_000, 20_000, 8, 2, 0, 0, 0)
    png = (write_yolo(tmp_path / "a") / "images/val/16.png").read_bytes()
    (tmp_path / "a/images/val/16.png").write_bytes(
        png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]
    )
    put(write_voc(tmp_path / "b") / "Annotations/00.xml", "<a>" * 1_000_000)
    put(write_coco(tmp_path / "c") / "annotations/x.json", "[" * 1_000_000)
    for name, cause in zip(
        "abc", ["limit of 300000000 pixels", "limit of 32 levels", "nested past"], strict=True
    ):
        with pytest.raises(InputError, match=cause):
            open_dataset(tmp_path / name)


@pytest.mark.parametrize("memory_bytes", [1000, 2**29])
def test_a_tile_holds_the_pixels_that_its_boxes_name(memory_bytes, patches, monkeypatch):
    monkeypatch.setattr(image_cache, "MAX_MEMORY_BYTES", memory_bytes)
    views = resize_all(open_dataset(patches).split("train"), 64, Tiling(40), training=True)
    assert len(views) > 80
    for view in views:
        for (x1, y1, x2, y2), class_id in zip(
            view.boxes_xyxy.round().astype(int), view.class_ids, strict=True
        ):
            assert view.image[y1:y2, x1:x2, 1 - class_id].mean() > 190
