"""Writing a set to a new folder as YOLO, Pascal VOC or COCO."""

import shutil
from collections.abc import Callable
from itertools import count
from pathlib import Path, PurePath
from typing import Any
from xml.etree import ElementTree

import yaml
from PIL import Image

from slimlab.core.detections import to_xywh
from slimlab.core.files import write_json
from slimlab.core.text import folded, printable
from slimlab.data.dataset import Dataset, Picture, Sample
from slimlab.data.photos import Photo

Named = dict[str, list[tuple[str, Sample]]]  # by split: a stem that no other image has, and the sample


def write_dataset(dataset: Dataset, format: str, folder: Path) -> list[str]:
    """Returns notes on what could not stay as it was."""
    named: Named = {split: [] for split in dataset.splits}
    taken, tried, renamed = {"classes"}, dict[str, Any](), 0
    for split, samples in dataset.splits.items():
        for sample in samples:
            stem = own = PurePath(sample.picture.name).stem.strip()
            while folded(stem) in taken:
                stem = f"{own}_{next(tried.setdefault(folded(own), count(2)))}"
            taken.add(folded(stem))
            renamed += stem != own
            named[split].append((stem, sample))
    WRITERS[format](dataset.classes, named, folder)
    ignored = sum(int(sample.ignored.sum()) for samples in dataset.splits.values() for sample in samples)
    notes = {
        "images renamed, because another has their name": renamed,
        "difficult or crowd boxes left out, because YOLO cannot mark them": ignored * (format == "yolo"),
    }
    return [f"{note}: {number}" for note, number in notes.items() if number]


def _save(picture: Picture, folder: Path, stem: str) -> str:
    """A plain copy, unless EXIF turns it: tools disagree on that, so it is stored as it was labelled."""
    folder.mkdir(parents=True, exist_ok=True)
    target = folder / (stem + (PurePath(picture.name).suffix or ".png"))
    if isinstance(picture, Photo) and Photo.open(picture.path).orientation == 1:
        shutil.copyfile(picture.path, target)
    else:
        options: dict[str, Any] = {"quality": 95} if "jp" in target.suffix.lower() else {}
        Image.fromarray(picture.read()).save(target, **options)
    return target.name


def _yolo(classes: list[str], named: Named, folder: Path) -> None:
    for split, samples in named.items():
        (labels := folder / "labels" / split).mkdir(parents=True)
        (images := folder / "images" / split).mkdir(parents=True)
        for stem, sample in samples:
            _save(sample.picture, images, stem)
            shares = to_xywh(sample.boxes_xyxy.astype(float)) / (
                [sample.picture.width, sample.picture.height] * 2
            )
            shares[:, :2] += shares[:, 2:] / 2
            rows = zip(sample.class_ids[~sample.ignored], shares[~sample.ignored], strict=True)
            text = "".join(f"{class_id} {' '.join(f'{v:.8f}' for v in row)}\n" for class_id, row in rows)
            (labels / f"{stem}.txt").write_text(text)
    config = {split: f"images/{split}" for split in named} | {"names": dict(enumerate(classes))}
    (folder / "data.yaml").write_text(yaml.safe_dump(config, allow_unicode=True, sort_keys=False), "utf-8")


def _voc(classes: list[str], named: Named, folder: Path) -> None:
    def add(parent: ElementTree.Element, tag: str, **texts: object) -> ElementTree.Element:
        element = ElementTree.SubElement(parent, tag) if tag else parent
        for name, text in texts.items():
            ElementTree.SubElement(element, name).text = printable(str(text))
        return element

    (folder / "Annotations").mkdir()
    (lists := folder / "ImageSets" / "Main").mkdir(parents=True)
    for split, samples in named.items():
        (lists / f"{split}.txt").write_text("".join(f"{stem}\n" for stem, _ in samples), "utf-8")
        for stem, sample in samples:
            root = add(
                ElementTree.Element("annotation"),
                "",
                filename=_save(sample.picture, folder / "JPEGImages", stem),
            )
            add(root, "size", width=sample.picture.width, height=sample.picture.height, depth=3)
            for box, class_id, ignored in zip(
                sample.boxes_xyxy, sample.class_ids, sample.ignored, strict=True
            ):
                corners = dict(zip(("xmin", "ymin", "xmax", "ymax"), (f"{v:.7g}" for v in box), strict=True))
                add(add(root, "object", name=classes[class_id], difficult=int(ignored)), "bndbox", **corners)
            ElementTree.indent(root)
            ElementTree.ElementTree(root).write(folder / "Annotations" / f"{stem}.xml", "utf-8")


def _coco(classes: list[str], named: Named, folder: Path) -> None:
    for split, samples in named.items():
        images, annotations = [], list[dict[str, Any]]()
        for number, (stem, sample) in enumerate(samples, 1):
            size = {"width": sample.picture.width, "height": sample.picture.height}
            images.append({"id": number, "file_name": _save(sample.picture, folder / split, stem), **size})
            boxes = to_xywh(sample.boxes_xyxy.astype(float)).round(4).tolist()
            for box, class_id, ignored in zip(boxes, sample.class_ids.tolist(), sample.ignored, strict=True):
                ids = {"id": len(annotations) + 1, "image_id": number, "category_id": class_id + 1}
                annotations.append(ids | {"bbox": box, "area": box[2] * box[3], "iscrowd": int(ignored)})
        categories = [{"id": number, "name": name} for number, name in enumerate(classes, 1)]
        content = {"images": images, "annotations": annotations, "categories": categories}
        write_json(folder / "annotations" / f"instances_{split}.json", content)


WRITERS: dict[str, Callable[[list[str], Named, Path], None]] = {"yolo": _yolo, "voc": _voc, "coco": _coco}
