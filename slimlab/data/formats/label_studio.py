"""Label Studio's JSON and JSON-MIN exports: a list of tasks, with shapes in percent of the image."""

import re
import unicodedata
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote

from pydantic import ValidationError

from slimlab.core.errors import InputError
from slimlab.core.options import describe
from slimlab.core.text import NameIndex
from slimlab.data.formats.finder import ImageFinder
from slimlab.data.formats.label_studio_schema import Region, Task, is_full_task, is_minimal_task, parse_tasks
from slimlab.data.formats.labelled_photo import LabelledPhoto, stated_size
from slimlab.data.formats.labels import LabelledSet
from slimlab.data.formats.pixel_labels import add_photos
from slimlab.data.formats.split_names import split_of_file, split_of_folder
from slimlab.data.listing import IMAGE_SUFFIXES
from slimlab.data.photos import Photo
from slimlab.data.problems import Place

_UPLOAD_PREFIX = re.compile("^([0-9a-f]{8}|[0-9a-f]{32})-")


def is_label_studio(content: Any) -> bool:
    if not isinstance(content, list):
        return False
    return any(is_full_task(record) or is_minimal_task(record) for record in content)


def read_label_studio(labelled_set: LabelledSet, finder: ImageFinder, contents: dict[Path, Any]) -> None:
    tasks: dict[Place, Task] = {}
    for path, content in contents.items():
        try:
            tasks |= {
                Place(path, number, "task"): task for number, task in enumerate(parse_tasks(content), 1)
            }
        except ValidationError as error:
            raise InputError(f"{path}: {describe(error)}") from None
    regions_of = _labelled_regions(labelled_set, tasks)
    objects = [region for regions in regions_of.values() for region in regions if _is_object(region)]
    class_ids = labelled_set.name_classes(sorted(region.names[0] for region in objects))

    by_upload_name = NameIndex((name, image) for image in finder.images for name in _upload_names(image))
    entries = []
    for place, regions in regions_of.items():
        path = Path(place.file)
        split = split_of_file(path, finder.root)
        with labelled_set.attempt(place):
            address = _image_address(tasks[place], regions, place)
            image = finder.claim(_own_name(address, finder, by_upload_name, place), place, split)
            entry = LabelledPhoto(place, split or split_of_folder(image, finder.root), Photo.open(image), [])
            _add_labels(labelled_set, entry, regions, class_ids)
            entries.append(entry)
    add_photos(labelled_set, entries)


def _labelled_regions(labelled_set: LabelledSet, tasks: dict[Place, Task]) -> dict[Place, list[Region]]:
    """Only what people submitted: a model's predictions and unsent drafts are no labels."""
    regions_of = {}
    for place, task in tasks.items():
        annotations = [annotation for annotation in task.annotations if not annotation.was_cancelled]
        if not annotations:
            labelled_set.repaired("tasks that are not labelled yet, left out", place)
            continue
        if len(annotations) > 1:
            labelled_set.repaired("tasks with several annotations, of which the last is used", place)
        regions_of[place] = annotations[-1].regions()
    return regions_of


def _is_object(region: Region) -> bool:
    return region.shape.value.has_area and len(region.names) == 1


def _add_labels(
    labelled_set: LabelledSet, entry: LabelledPhoto, regions: list[Region], class_ids: dict[str, int]
) -> None:
    sizes = [stated_size(region.shape.original_width, region.shape.original_height) for region in regions]
    entry.stated_wh = next(filter(None, sizes), None)
    entry.stated_size_is_certain = True
    what = "results that are no box or polygon of one class, left out"
    for region in regions:
        value = region.shape.value
        if _is_object(region):
            class_id = class_ids[region.names[0]]
            entry.labels.append(labelled_set.bounding(entry.place, class_id, value.outline(entry.frame_wh)))
        elif value.has_area or value.format or any(name in class_ids for name in region.names):
            labelled_set.left_out(what, entry.place)
        else:
            labelled_set.repaired(what, entry.place)


def _image_address(task: Task, regions: list[Region], place: Place) -> str:
    """Addresses are only read as names."""
    addresses: dict[str, str] = {}
    for key, value in task.data.items():
        for part in re.split(r"\?d=|\?", unquote(str(value))):
            if PurePosixPath(part).suffix.lower() in IMAGE_SUFFIXES:
                addresses.setdefault(key, part)
    if not addresses and isinstance(task.data.get("image"), str):  # an address need not have a suffix
        addresses["image"] = unquote(task.data["image"])
    labelled = {region.shape.to_name for region in regions if region.shape.value.has_area}
    if len(labelled) <= 1:
        named = [address for key, address in addresses.items() if key in labelled]
        candidates = named or list(addresses.values())
        if len({_UPLOAD_PREFIX.sub("", PurePosixPath(address).name) for address in candidates}) == 1:
            return candidates[0]
    raise InputError(f"{place}: its 'data' must name one image, on which all its regions are drawn")


def _own_name(address: str, finder: ImageFinder, by_upload_name: NameIndex[Path], place: Place) -> str:
    """An upload gains a prefix of hex digits that the user's own file lacks, and loses some characters."""
    name = PurePosixPath(address).name
    if finder.by_name.find(name):
        return address
    name = _UPLOAD_PREFIX.sub("", name)
    own_names = sorted({image.name for image in by_upload_name.find(name)})
    if len(own_names) > 1:
        raise InputError(f"{place}: the upload '{name}' could be '{own_names[0]}' or '{own_names[1]}'")
    return own_names[0] if own_names else name


def _upload_names(image: Path) -> set[str]:
    """By Django's `get_valid_filename`. It drops accents that are stored apart, as macOS may send them."""
    spellings = [unicodedata.normalize(form, image.name) for form in ("NFC", "NFD")]
    return {re.sub(r"[^-\w.]", "", name.strip().replace(" ", "_")) for name in spellings}
