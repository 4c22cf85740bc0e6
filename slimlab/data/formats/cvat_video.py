"""CVAT for video 1.1: a `<track>` for each object, with its shape in every frame that shows it."""

import re
from bisect import bisect_right
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from xml.etree.ElementTree import Element

from slimlab.core.errors import InputError
from slimlab.data.formats.finder import ImageFinder
from slimlab.data.formats.xml_text import place_of

Shapes = list[tuple[str, Element]]  # each with its class name

_FRAME_NAME = re.compile(r"frame_(\d+)", re.IGNORECASE)
_FIX = "export it as 'CVAT for images', with the images"


def shapes_by_frame(finder: ImageFinder, path: Path, document: Element) -> dict[Path, Shapes]:
    """The image of each frame of the task, and the shapes in it."""
    if len(document.findall("meta/project/tasks/task")) > 1:
        raise InputError(f"{path}: holds the tracks of several videos, whose frames it does not name; {_FIX}")
    images = _frame_images(finder, path)
    numbers = sorted(images)
    shapes: dict[int, Shapes] = defaultdict(list)
    for track in document.iterfind("track"):
        steps = sorted(track, key=lambda shape: _frame(shape, path))
        _check_interpolated(steps, numbers, path)
        for shape in filter(_is_visible, steps):
            number = _frame(shape, path)
            if number not in images:
                raise InputError(f"{place_of(shape, path)}: there is no image 'frame_{number:06d}'; {_FIX}")
            shapes[number].append((track.get("label", ""), shape))
    in_task = _task_frames(document)
    return {images[number]: shapes[number] for number in numbers if number in shapes or number in in_task}


def _frame_images(finder: ImageFinder, path: Path) -> dict[int, Path]:
    nearby = [image for image in finder.images if image.is_relative_to(path.parent)] or finder.images
    images: dict[int, Path] = {}
    for image in nearby:
        name = _FRAME_NAME.fullmatch(image.stem)
        if name and images.setdefault(int(name[1]), image) != image:
            raise InputError(f"{path}: it could label {images[int(name[1])]} or {image}; move one of them")
    return images


def _task_frames(document: Element) -> range:
    """Frames outside the task were never shown to the labeller, so they are not background."""

    def number(tag: str, default: int) -> int:
        digits = re.search(r"\d{1,18}", document.findtext(f"meta//{tag}", ""))
        return int(digits[0]) if digits else default

    step = number("frame_filter", 1) or 1  # written as step=3
    return range(number("start_frame", 0), number("stop_frame", 2**62) + 1, step)


def _check_interpolated(steps: list[Element], numbers: list[int], path: Path) -> None:
    """CVAT writes the frames between key frames too. Without them, an object would pass for background."""
    for shape, following in pairwise(steps):
        next_index = bisect_right(numbers, _frame(shape, path))
        if _is_visible(shape) and next_index < len(numbers) and numbers[next_index] < _frame(following, path):
            raise InputError(f"{place_of(shape, path)}: the track skips frame {numbers[next_index]}; {_FIX}")


def _is_visible(shape: Element) -> bool:
    return shape.get("outside", "0") == "0"


def _frame(shape: Element, path: Path) -> int:
    try:
        return int(shape.get("frame", ""))
    except ValueError:
        raise InputError(f"{place_of(shape, path)}: the <{shape.tag}> has no frame number") from None
