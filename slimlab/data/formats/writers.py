"""Writing a set to a new folder as YOLO, Pascal VOC or COCO."""

import shutil
from collections import Counter
from collections.abc import Callable
from pathlib import Path, PurePath
from typing import Any
from xml.etree import ElementTree

import cv2
import yaml
from PIL import Image, ImageOps

from slimlab.core.errors import InputError
from slimlab.core.files import write_json
from slimlab.core.text import folded, printable
from slimlab.data.dataset import Dataset, Picture, Sample
from slimlab.data.photos import DEEP_COLOUR, Photo
from slimlab.inference.detections import to_xywh

Named = dict[str, list[tuple[str, Sample]]]  # by split: a stem that no other image has, and the sample

MAX_STEM_BYTES = 240  # file systems take names of 255, which leaves room for a number and a suffix


def write_dataset(dataset: Dataset, format: str, folder: Path) -> list[str]:
    """Returns notes on what could not stay as it was."""
    counts: Counter[str] = Counter()
    named = _name_samples(dataset, counts)
    WRITERS[format](dataset.classes, named, folder)
    if format == "yolo":
        ignored = sum(int(sample.ignored.sum()) for samples in dataset.splits.values() for sample in samples)
        counts["difficult or crowd boxes left out, because YOLO cannot mark them"] = ignored
    return [f"{note}: {count}" for note, count in counts.items() if count]


def _name_samples(dataset: Dataset, counts: Counter[str]) -> Named:
    named: Named = {split: [] for split in dataset.splits}
    taken = {"classes"}  # its label file would pass for a list of class names
    repeats: Counter[str] = Counter()
    for split, samples in dataset.splits.items():
        for sample in samples:
            own = PurePath(sample.picture.name).stem.strip()
            portable = _portable(own)
            stem = portable
            while folded(stem) in taken:
                repeats[folded(portable)] += 1
                stem = f"{portable}_{repeats[folded(portable)] + 1}"
            taken.add(folded(stem))
            if portable != own:
                counts["images renamed, because their name is too long or not plain UTF-8 text"] += 1
            elif stem != own:
                counts["images renamed, because another has their name"] += 1
            named[split].append((stem, sample))
    return named


def _portable(stem: str) -> str:
    """A name that label files can hold, and that readers will not take for a path or a hidden file."""
    text = "".join(char if char.isprintable() and char not in "\\:" else "_" for char in stem)
    shortened = text.encode()[:MAX_STEM_BYTES].decode(errors="ignore")
    return shortened.lstrip(". ").rstrip() or "_"


def _save(picture: Picture, folder: Path, stem: str) -> str:
    """A plain copy, unless EXIF turns it: tools disagree on that, so it is stored as it was labelled."""
    folder.mkdir(parents=True, exist_ok=True)
    target = folder / (stem + (PurePath(picture.name).suffix or ".png"))
    if not isinstance(picture, Photo):
        Image.fromarray(picture.read()).save(target, quality=95)
    elif Photo.open(picture.path).orientation in range(2, 9):
        _save_as_labelled(picture, target)
    else:
        shutil.copyfile(picture.path, target)
    return target.name


def _save_as_labelled(photo: Photo, target: Path) -> None:
    """In the photo's own format and bit depth, so that it is read like the set's other photos."""
    if photo.mode == DEEP_COLOUR:  # Pillow can neither read nor write all their bits
        _, content = cv2.imencode(".png", cv2.cvtColor(photo.read_deep(), cv2.COLOR_RGB2BGR))
        target.write_bytes(content.tobytes())
        return
    try:
        with Image.open(photo.path) as stored:
            image = stored.copy() if photo.orientation == 1 else ImageOps.exif_transpose(stored)
            file_format = "JPEG" if stored.format == "MPO" else stored.format
        image.info.pop("xmp", None)  # it can repeat the orientation
        image.save(target, file_format, quality=95)
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"{photo.path}: could not be saved without its EXIF orientation: {error}") from None


def _yolo(classes: list[str], named: Named, folder: Path) -> None:
    for split, samples in named.items():
        labels = folder / "labels" / split
        images = folder / "images" / split
        labels.mkdir(parents=True)
        images.mkdir(parents=True)
        for stem, sample in samples:
            _save(sample.picture, images, stem)
            frame = [sample.picture.width, sample.picture.height] * 2
            shares = to_xywh(sample.boxes_xyxy.astype(float)) / frame
            shares[:, :2] += shares[:, 2:] / 2
            lines = []
            for class_id, row in zip(sample.class_ids[~sample.ignored], shares[~sample.ignored], strict=True):
                numbers = " ".join(f"{value:.8f}" for value in row)
                lines.append(f"{class_id} {numbers}\n")
            (labels / f"{stem}.txt").write_text("".join(lines))
    config = {split: f"images/{split}" for split in named} | {"names": dict(enumerate(classes))}
    (folder / "data.yaml").write_text(yaml.safe_dump(config, allow_unicode=True, sort_keys=False), "utf-8")


def _voc(classes: list[str], named: Named, folder: Path) -> None:
    lists = folder / "ImageSets" / "Main"
    lists.mkdir(parents=True)
    (folder / "Annotations").mkdir()
    for split, samples in named.items():
        (lists / f"{split}.txt").write_text("".join(f"{stem}\n" for stem, _ in samples), "utf-8")
        for stem, sample in samples:
            root = _element("annotation", filename=_save(sample.picture, folder / "JPEGImages", stem))
            root.append(_element("size", width=sample.picture.width, height=sample.picture.height, depth=3))
            rows = zip(sample.boxes_xyxy, sample.class_ids, sample.ignored, strict=True)
            for box, class_id, ignored in rows:
                x1, y1, x2, y2 = (f"{value:.7g}" for value in box)
                item = _element("object", name=classes[class_id], difficult=int(ignored))
                item.append(_element("bndbox", xmin=x1, ymin=y1, xmax=x2, ymax=y2))
                root.append(item)
            ElementTree.indent(root)
            ElementTree.ElementTree(root).write(folder / "Annotations" / f"{stem}.xml", "utf-8")


def _element(tag: str, **children: object) -> ElementTree.Element:
    element = ElementTree.Element(tag)
    for name, text in children.items():
        ElementTree.SubElement(element, name).text = printable(str(text))
    return element


def _coco(classes: list[str], named: Named, folder: Path) -> None:
    categories = [{"id": number, "name": name} for number, name in enumerate(classes, 1)]
    for split, samples in named.items():
        images = []
        annotations: list[dict[str, Any]] = []
        for number, (stem, sample) in enumerate(samples, 1):
            size = {"width": sample.picture.width, "height": sample.picture.height}
            images.append({"id": number, "file_name": _save(sample.picture, folder / split, stem), **size})
            boxes = to_xywh(sample.boxes_xyxy.astype(float)).round(4).tolist()
            for box, class_id, ignored in zip(boxes, sample.class_ids.tolist(), sample.ignored, strict=True):
                ids = {"id": len(annotations) + 1, "image_id": number, "category_id": class_id + 1}
                annotations.append(ids | {"bbox": box, "area": box[2] * box[3], "iscrowd": int(ignored)})
        content = {"images": images, "annotations": annotations, "categories": categories}
        write_json(folder / "annotations" / f"instances_{split}.json", content)


WRITERS: dict[str, Callable[[list[str], Named, Path], None]] = {"yolo": _yolo, "voc": _voc, "coco": _coco}
