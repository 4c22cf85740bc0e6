"""Which formats a set's label files are in, and which photos each format labels."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any
from urllib.parse import unquote

from slimlab.core.errors import InputError
from slimlab.core.files import read_json
from slimlab.core.text import folded
from slimlab.data.formats import cvat, voc
from slimlab.data.formats.coco import is_coco
from slimlab.data.formats.label_studio import is_label_studio
from slimlab.data.formats.set_files import SetFiles, without_image_suffix
from slimlab.data.formats.sniffing import head, root_tag
from slimlab.data.formats.split_names import split_named
from slimlab.data.formats.xml_text import read_xml
from slimlab.data.listing import with_suffix

COCO = "COCO"
LABEL_STUDIO = "Label Studio"
CVAT = "CVAT"
VOC = "Pascal VOC"
LABELME = "LabelMe"
YOLO = "YOLO"
UNREAD = "a format that is not read, such as CreateML or Supervisely"
MANY_IMAGE_FORMATS = COCO, LABEL_STUDIO, CVAT

_LABELME_KEY = re.compile(r'"(shapes|imageData|imagePath|imageHeight)"\s*:')
_LABELS_KEY = re.compile(r'"(images|annotations|categories|licenses)"\s*:\s*\[')
_OBJECTS_KEY = re.compile(r'"(annotations|objects|regions)"\s*:\s*\[\s*\{')
_LABELS_NAME = re.compile("annotation|instances|coco")


@dataclass
class Survey:
    """Files that label many images are parsed at once. Those for one image are parsed only when needed."""

    documents: dict[str, dict[Path, Any]] = field(default_factory=dict)  # by format
    sidecars: dict[str, list[Path]] = field(default_factory=dict)  # by format
    broken: list[InputError] = field(default_factory=list)  # of files that seem to label many images
    unknown: list[Path] = field(default_factory=list)  # XML and JSON named like an image, in no known format

    def take(self, file: Path, is_sidecar: bool) -> None:
        try:
            if file.suffix.lower() == ".xml":
                self._take_xml(file, is_sidecar)
            else:
                self._take_json(file, is_sidecar)
        except InputError as error:
            has_labels_name = _LABELS_NAME.search(f"{file.parent.name}/{file.stem}".lower()) or split_named(
                file.stem
            )
            if has_labels_name or file.suffix.lower() == ".xml" or _LABELS_KEY.search(head(file)):
                self.broken.append(error)

    def _take_xml(self, file: Path, is_sidecar: bool) -> None:
        tag = root_tag(file)
        if tag == voc.ROOT_TAG:
            self.sidecars.setdefault(VOC, []).append(file)
        elif tag == cvat.ROOT_TAG or (tag is None and file.stem.lower() == cvat.ROOT_TAG):
            self.documents.setdefault(CVAT, {})[file] = read_xml(file)
        elif is_sidecar:
            self.unknown.append(file)

    def _take_json(self, file: Path, is_sidecar: bool) -> None:
        start = head(file)
        if start.lstrip().startswith("{") and _LABELME_KEY.search(start) and not _LABELS_KEY.search(start):
            self.sidecars.setdefault(LABELME, []).append(file)
            return
        may_label_many = not is_sidecar or _LABELS_KEY.search(start)
        content = read_json(file) if may_label_many else None
        if is_coco(content):
            self.documents.setdefault(COCO, {})[file] = content
        elif is_label_studio(content):
            self.documents.setdefault(LABEL_STUDIO, {})[file] = content
        elif is_sidecar and _OBJECTS_KEY.search(start):
            self.sidecars.setdefault(UNREAD, []).append(file)
        elif is_sidecar:
            self.unknown.append(file)

    def labelled(self, format: str) -> Iterator[tuple[str, Path]]:
        """The folded stem of each photo that `format` seems to give a box, and the file that does."""
        for file in self.sidecars.get(format, []):
            if _has_boxes(file, format):
                for stem in {folded(file.stem), without_image_suffix(folded(file.stem))}:
                    yield stem, file
        for file, document in self.documents.get(format, {}).items():
            for name in _names_with_boxes(document, format):
                yield folded(PureWindowsPath(name).stem), file


def survey(files: SetFiles) -> Survey:
    found = Survey()
    for file in with_suffix(files.listing.files, ".xml", ".json"):
        found.take(file, files.is_sidecar(file))
    not_labels = {*files.class_lists, *(file for _, file in files.split_lists)}
    text_files = [file for file in files.text_files if file not in not_labels and files.is_sidecar(file)]
    if text_files:
        found.sidecars[YOLO] = text_files
    return found


def _has_boxes(file: Path, format: str) -> bool:
    start = head(file)
    if format == YOLO:
        return bool(re.search(r"(?m)^\s*\d[\d.]*[\s,;]+[-\d.]", start)) or not file.exists()
    if format == VOC:
        return "<object" in start
    return not re.search(r'"shapes"\s*:\s*\[\s*\]', start)


def _names_with_boxes(document: Any, format: str) -> list[str]:
    if format == CVAT:
        return [image.get("name", "") for image in document.iterfind("image") if len(image)]
    if format == COCO:
        boxed = {str(item.get("image_id")) for item in _records(document.get("annotations"))}
        return [
            str(image.get("file_name"))
            for image in _records(document["images"])
            if str(image.get("id")) in boxed
        ]
    names = []
    for task in _records(document):
        if any(item.get("result") for item in _records(task.get("annotations"))):
            values = [str(value) for data in _records([task.get("data")]) for value in data.values()]
            names += [re.sub(r"^.*/([0-9a-f]{8}-)?", "", unquote(value)) for value in values]
    return names


def _records(value: Any) -> list[dict[str, Any]]:
    """A file's faults are for its reader to name."""
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
