"""COCO JSON: a file a split, with `[x, y, width, height]` boxes in pixels."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from slimlab.core.errors import InputError
from slimlab.core.options import describe
from slimlab.data.formats.finder import ImageFinder
from slimlab.data.formats.labels import Label, Reading
from slimlab.data.formats.split_names import split_named, split_of_folder
from slimlab.data.problems import Place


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


class _File(BaseModel):
    images: list[_Image]
    categories: list[_Category]
    annotations: list[_Annotation] = []


def is_coco(content: Any) -> bool:
    return isinstance(content, dict) and {"images", "categories"} <= content.keys()


def read_coco(reading: Reading, finder: ImageFinder, contents: dict[Path, Any]) -> None:
    documents = {}
    for path, content in contents.items():
        try:
            documents[path] = _File.model_validate(content)
        except ValidationError as error:
            raise InputError(f"{path}: {describe(error)}") from None
    # Classes are matched by name, because each split's file may number them differently.
    categories = sorted((c for doc in documents.values() for c in doc.categories), key=lambda c: c.id)
    ids_by_name = reading.name_classes(category.name for category in categories)
    for path, document in documents.items():
        split = split_named(path.stem) or split_of_folder(path, finder.root)
        labels = _labels_by_image(reading, path, document, ids_by_name)
        for number, entry in enumerate(document.images, 1):
            with reading.attempt(place := Place(path, number, "image")):
                image = finder.claim(entry.file_name, place, split)
                photo = reading.open_photo(image, (entry.width or 0, entry.height or 0))
                reading.add(split or split_of_folder(image, finder.root), photo, labels[str(entry.id)])


def _labels_by_image(
    reading: Reading, path: Path, document: _File, ids_by_name: dict[str, int]
) -> dict[str, list[Label]]:
    class_ids = {category.id: ids_by_name[category.name] for category in document.categories}
    labels: dict[str, list[Label]] = {str(image.id): [] for image in document.images}
    if len(labels) < len(document.images):
        raise InputError(f"{path}: two images have the same id")
    for number, item in enumerate(document.annotations, 1):
        with reading.attempt(where := Place(path, number, "annotation")):
            if item.category_id not in class_ids:
                raise InputError(f"{where}: category {item.category_id} is not under 'categories'")
            if str(item.image_id) not in labels:
                raise InputError(f"{where}: image {item.image_id} is not under 'images'")
            x, y, width, height = item.bbox
            box = x, y, x + width, y + height
            labels[str(item.image_id)].append(Label(where, class_ids[item.category_id], box, item.iscrowd))
    return labels
