"""CVAT for images 1.1: one XML file, with an `<image>` for each photo."""

from pathlib import Path
from xml.etree.ElementTree import Element

import cv2
import numpy as np

from slimlab.core.errors import InputError
from slimlab.data.formats.finder import ImageFinder
from slimlab.data.formats.labels import Reading
from slimlab.data.formats.split_names import split_named, split_of_folder
from slimlab.data.formats.xml_text import place_of

ROOT_TAG = "annotations"


def read_cvat(reading: Reading, finder: ImageFinder, documents: dict[Path, Element]) -> None:
    declared = [
        name.text or "" for doc in documents.values() for name in doc.iterfind(".//labels/label/name")
    ]
    used = [shape.get("label", "") for doc in documents.values() for shape in doc.iterfind("image/*")]
    class_ids = reading.name_classes(filter(None, [*declared, *used]))
    for path, document in documents.items():
        if document.find("track") is not None:
            raise InputError(f"{path}: holds video tracks; export it as 'CVAT for images'")
        for entry in document.iterfind("image"):
            with reading.attempt(place := place_of(entry, path)):
                split = split_named(entry.get("subset", "")) or split_of_folder(path, finder.root)
                image, labels = finder.claim(entry.get("name", ""), place, split), []
                for shape in entry:
                    where = place_of(shape, path)
                    with reading.attempt(where):
                        if shape.tag in ("box", "polygon") and shape.get("label"):
                            corners = _corners(shape, str(where))
                            labels.append(reading.bounding(where, class_ids[shape.attrib["label"]], corners))
                        else:
                            reading.repaired("shapes that are no box or polygon, left out", where)
                sizes = (entry.get(key, "") for key in ("width", "height"))
                width, height = (float(size) if size.isdecimal() else 0 for size in sizes)
                photo = reading.open_photo(image, (width, height))
                reading.add(split or split_of_folder(image, finder.root), photo, labels)


def _corners(shape: Element, where: str) -> np.ndarray:
    try:
        if shape.tag == "polygon":
            return np.array([point.split(",") for point in shape.attrib["points"].split(";")], float).reshape(
                -1, 2
            )
        x1, y1, x2, y2 = (float(shape.attrib[key]) for key in ("xtl", "ytl", "xbr", "ybr"))
        if degrees := float(shape.get("rotation", 0)):
            return cv2.boxPoints((((x1 + x2) / 2, (y1 + y2) / 2), (x2 - x1, y2 - y1), degrees))
        return np.array([[x1, y1], [x2, y2]])
    except (KeyError, ValueError):
        raise InputError(f"{where}: the <{shape.tag}> lacks numbers for its corners") from None
