"""What a user can choose about an exported file. Reading it needs no torch."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

from slimlab.core.errors import InputError
from slimlab.core.options import Options
from slimlab.models.spec import ImageSize
from slimlab.targets.runtimes import known


def _sides(value: Any) -> Any:
    if isinstance(value, str | int):
        sides = re.split(r"\s*[xX*,\N{MULTIPLICATION SIGN}]\s*", str(value).strip())
        if len(sides) > 2 or not all(side.isdecimal() for side in sides):
            raise ValueError(f"'{value!s:.40}' is no size; write 416, or width and height as 640x384")
        return int(sides[0]), int(sides[-1])
    return value


def _known_runtime(name: str) -> str:
    try:
        known(name := name.lower())
    except InputError as error:
        raise ValueError(str(error)) from None
    return name


RuntimeName = Annotated[str, AfterValidator(_known_runtime)]


class ExportOptions(Options):
    image_size: Annotated[tuple[ImageSize, ImageSize] | None, BeforeValidator(_sides)] = None  # width, height
    dynamic_batch: bool = False
    nms: bool = False
    forget_photos: bool = False  # leaves out the codes of the training photos, 10 bytes each
