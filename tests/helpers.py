"""Small models and labelled sets for tests."""

import json
from pathlib import Path

import numpy as np
import pytest
import torch
from click.testing import CliRunner
from PIL import Image

from slimlab.cli.main import main
from slimlab.data.dataset import Sample
from slimlab.data.photos import Photo
from slimlab.models.detector import Detector
from slimlab.models.factories import use_factory
from slimlab.models.spec import ModelCard
from slimlab.report.fonts import chinese_font_file

needs_chinese_font = pytest.mark.skipif(not chinese_font_file(), reason="needs a font with Chinese glyphs")

EXAMPLE = Path(__file__).parents[1] / "examples/own_model"
OWN_MODEL = f"{EXAMPLE}/centre_net.py:build"
NO_DNS = {"RES_OPTIONS": "attempts:0"}  # for programs that look up this machine's own name
CLASSES = ["green", "red"]
WIDTH, HEIGHT = 96, 64


def cli(*arguments, input=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)


def new_model(classes=CLASSES, image_size=64, **spec):
    torch.manual_seed(0)
    if "factory" in spec:
        use_factory(spec["factory"])
    return Detector(ModelCard(spec=spec, classes=classes, image_size=image_size))


def lively_model(**spec):
    """Its batch norms and heads are far from their defaults, so that a wrong transform shows."""
    predictions = (model := new_model(**spec)).prediction_convs()
    for layer in model.modules():
        if isinstance(layer, torch.nn.BatchNorm2d):
            layer.weight.data.uniform_(0.3, 1.2)
            layer.bias.data.normal_(0.2, 0.3)
            layer.momentum = 1.0
        elif getattr(layer, "bias", None) is not None:
            layer.bias.data.normal_(0, 0.3)
    for head in (layer for layer in model.modules() if layer in predictions):
        head.weight.data.normal_(0, head.weight[0].numel() ** -0.5)
    with torch.no_grad():
        model(torch.rand(8, 3, 64, 64))
    return model.eval()


def sample(boxes, class_ids=None, ignored=None, width=200, height=200, name="a.jpg"):
    return Sample(
        Photo(Path(name), width, height),
        np.array(boxes, np.float32).reshape(-1, 4),
        np.array([0] * len(boxes) if class_ids is None else class_ids, np.int64),
        np.array([False] * len(boxes) if ignored is None else ignored, bool),
    )


def scenes(seed=0):
    """(split, name, image, [(class id, x1, y1, x2, y2)]): a green and a red patch on noise."""
    rng = np.random.default_rng(seed)
    for index, split in enumerate(["train"] * 16 + ["val"] * 6 + ["test"] * 6):
        image, boxes = rng.integers(0, 80, (HEIGHT, WIDTH, 3), np.uint8), []
        for class_id, colour in enumerate([(30, 230, 30), (230, 30, 30)]):
            x, y, width, height = (int(v) for v in rng.integers((0, 0, 18, 18), (20, 34, 28, 30)))
            x += 48 * ((class_id + index) % 2)
            image[y : y + height, x : x + width] = colour
            boxes.append((class_id, x, y, x + width, y + height))
        yield split, f"{index:02d}", image, boxes


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, np.ndarray):
        Image.fromarray(content).save(path)
    else:
        path.write_text(content, encoding="utf-8", newline="")
    return path


def write_yolo(root):
    for split, name, image, boxes in scenes():
        put(root / "images" / split / f"{name}.png", image)
        rows = [
            f"{c} {(x1 + x2) / 2 / WIDTH} {(y1 + y2) / 2 / HEIGHT} {(x2 - x1) / WIDTH} {(y2 - y1) / HEIGHT}\n"
            for c, x1, y1, x2, y2 in boxes
        ]
        put(root / "labels" / split / f"{name}.txt", "".join(rows))
    put(root / "data.yaml", "train: images/train\nval: images/val\ntest: images/test\nnames: [green, red]\n")
    return root


def write_voc(root):
    lists = {"train": "", "val": "", "test": ""}
    for split, name, image, boxes in scenes():
        put(root / "JPEGImages" / f"{name}.png", image)
        objects = "".join(
            f"<object><name>{CLASSES[c]}</name><difficult>0</difficult><bndbox><xmin>{x1}</xmin>"
            f"<ymin>{y1}</ymin><xmax>{x2}</xmax><ymax>{y2}</ymax></bndbox></object>"
            for c, x1, y1, x2, y2 in boxes
        )
        put(
            root / "Annotations" / f"{name}.xml",
            f"<annotation><filename>old.png</filename>{objects}</annotation>",
        )
        lists[split] += f"{name}\n"
    for split, names in lists.items():
        put(root / "ImageSets" / "Main" / f"{split}.txt", names)
    return root


def write_coco(root):
    categories = [{"id": 3, "name": "green"}, {"id": 7, "name": "red"}]
    files = {
        split: {"images": [], "annotations": [], "categories": categories}
        for split in ("train", "val", "test")
    }
    for split, name, image, boxes in scenes():
        put(root / split / f"{name}.png", image)
        files[split]["images"].append({"id": int(name), "file_name": f"{name}.png"})
        files[split]["annotations"] += [
            {"image_id": int(name), "category_id": (3, 7)[c], "bbox": [x1, y1, x2 - x1, y2 - y1]}
            for c, x1, y1, x2, y2 in boxes
        ]
    for split, content in files.items():
        put(root / "annotations" / f"instances_{split}2017.json", json.dumps(content))
    return root


def textured(seed):
    """A photo-like image that no other seed resembles."""
    coarse = np.random.default_rng(seed).integers(0, 256, (18, 24, 3), np.uint8)
    return np.asarray(Image.fromarray(coarse).resize((320, 240), Image.Resampling.BICUBIC))
