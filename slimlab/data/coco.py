"""COCO JSON: a file a split, with `[x, y, width, height]` boxes in pixels."""

from collections import defaultdict
from pathlib import Path, PureWindowsPath

from pydantic import BaseModel, ValidationError

from slimlab.core.errors import InputError
from slimlab.core.files import read_json
from slimlab.core.options import describe
from slimlab.core.text import folded
from slimlab.data.labels import Label, Reading
from slimlab.data.photos import IMAGE_SUFFIXES, with_suffix
from slimlab.data.splits import split_named, split_of_folder


class _Image(BaseModel):
    id: int | str
    file_name: str
    width: float | None = None
    height: float | None = None


class _Category(BaseModel):
    id: int
    name: str


class _Annotation(BaseModel):
    image_id: int | str
    category_id: int
    bbox: tuple[float, float, float, float]
    iscrowd: bool = False


class CocoFile(BaseModel):
    images: list[_Image]
    categories: list[_Category]
    annotations: list[_Annotation] = []


def parse_coco(paths: list[Path]) -> dict[Path, CocoFile]:
    """Those of the JSON files that hold COCO detection labels."""
    documents = {}
    for path in paths:
        content = read_json(path)
        if isinstance(content, dict) and {"images", "categories"} <= content.keys():
            try:
                documents[path] = CocoFile.model_validate(content)
            except ValidationError as error:
                raise InputError(f"{path}: {describe(error)}") from None
    return documents


def read_coco(root: Path, files: list[Path], documents: dict[Path, CocoFile]) -> Reading:
    # Classes are matched by name, because each split's file may number them differently.
    categories = sorted((c for doc in documents.values() for c in doc.categories), key=lambda c: c.id)
    reading = Reading()
    ids_by_name = reading.name_classes(category.name for category in categories)
    by_name = defaultdict(list)
    for image in with_suffix(files, *IMAGE_SUFFIXES):
        by_name[folded(image.name)].append(image)

    listed_in: dict[Path, Path] = {}
    for path, document in documents.items():
        split = split_named(path.stem) or split_of_folder(path, root)
        labels = _labels_by_image(path, document, ids_by_name)
        for entry in document.images:
            stated = PureWindowsPath(entry.file_name)
            image = _pick(by_name[folded(stated.name)], stated, path, split, root)
            if image in listed_in:
                raise InputError(
                    f"{path}: {image} is also listed in {listed_in[image]}; list each image once"
                )
            listed_in[image] = path
            photo = reading.open_photo(image, (entry.width or 0, entry.height or 0))
            reading.add(split or split_of_folder(image, root), photo, labels[str(entry.id)])
    return reading


def _labels_by_image(path: Path, document: CocoFile, ids_by_name: dict[str, int]) -> dict[str, list[Label]]:
    class_ids = {category.id: ids_by_name[category.name] for category in document.categories}
    labels: dict[str, list[Label]] = {str(image.id): [] for image in document.images}
    if len(labels) < len(document.images):
        raise InputError(f"{path}: two images have the same id")
    for number, item in enumerate(document.annotations, 1):
        where = f"{path} annotation {number}"
        if item.category_id not in class_ids:
            raise InputError(f"{where}: category {item.category_id} is not under 'categories'")
        if str(item.image_id) not in labels:
            raise InputError(f"{where}: image {item.image_id} is not under 'images'")
        x, y, width, height = item.bbox
        box = x, y, x + width, y + height
        labels[str(item.image_id)].append(Label(where, class_ids[item.category_id], box, item.iscrowd))
    return labels


def _pick(candidates: list[Path], stated: PureWindowsPath, path: Path, split: str | None, root: Path) -> Path:
    """The one image that a `file_name` means, among those of that name."""
    for fits in (
        lambda image: image.parts[-len(stated.parts) :] == stated.parts,
        lambda image: split_of_folder(image, root) == split,
        lambda image: image.is_relative_to(path.parent),
    ):
        candidates = list(filter(fits, candidates)) or candidates
    if len(candidates) != 1:
        raise InputError(f"{path}: '{stated.as_posix()}' matches {len(candidates)} images under {root}")
    return candidates[0]
