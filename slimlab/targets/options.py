"""What a user can choose about an exported file. Reading it needs no torch."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

from slimlab.core.errors import InputError
from slimlab.core.options import Options
from slimlab.inference.runtimes import runtime_named
from slimlab.models.spec import ImageSize


def _parse_size(value: Any) -> Any:
    """416 or '640x384' to a width and a height. Anything else is left for pydantic to judge."""
    if not isinstance(value, str | int):
        return value
    sides = re.split(r"\s*[xX*,\N{MULTIPLICATION SIGN}]\s*", str(value).strip())
    if len(sides) > 2 or not all(side.isdecimal() for side in sides):
        raise ValueError(f"'{value!s:.40}' is no size; write 416, or width and height as 640x384")
    return int(sides[0]), int(sides[-1])


def _known_runtime(name: str) -> str:
    name = name.lower()
    try:
        runtime_named(name)
    except InputError as error:
        raise ValueError(str(error)) from None
    return name


RuntimeName = Annotated[str, AfterValidator(_known_runtime)]
WidthAndHeight = Annotated[tuple[ImageSize, ImageSize] | None, BeforeValidator(_parse_size)]


class ExportOptions(Options):
    image_size: WidthAndHeight = None  # None for the size that the model was trained at
    dynamic_batch: bool = False
    nms: bool = False
    forget_photos: bool = False  # leaves out the codes of the training photos, 10 bytes each
