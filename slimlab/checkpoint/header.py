"""The JSON in a checkpoint's header: format version, model card and structure. Reading it needs no torch."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError
from safetensors import SafetensorError, safe_open

from slimlab.core.errors import InputError
from slimlab.core.files import check_format
from slimlab.core.options import describe
from slimlab.models.spec import ModelCard

FORMAT = 2  # 1 lacks the card's `seen` and `pixel_range`, whose defaults stand for "not known"
HEADER_KEY = "slimlab"
_READ_ERRORS = (
    OSError,
    SafetensorError,
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    RuntimeError,
    TypeError,
    ValueError,
)


class _Header(BaseModel):
    card: dict[str, Any]
    # Of a convolution: inputs, outputs and groups. Of a batch norm: channels.
    widths: dict[str, list[Annotated[int, Field(gt=0, strict=True)]]]
    removed: list[str] = []


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except _READ_ERRORS as error:
        cause = describe(error) if isinstance(error, ValidationError) else " ".join(str(error).split())
        raise InputError(f"{path}: not a readable slimlab checkpoint: {cause:.200}") from None


def read_header(path: Path) -> tuple[ModelCard, dict[str, Any]]:
    """The card, and the whole header, whose widths are those of the file's tensors."""
    with reading(path), safe_open(path, "numpy") as file:
        header = json.loads((file.metadata() or {}).get(HEADER_KEY, "{}"))
        check_format(path, header.get("format") if isinstance(header, dict) else None, FORMAT)
        checked = _Header.model_validate(header)
        shapes = {name: file.get_slice(name).get_shape() for name in file.keys()}  # noqa: SIM118
        for layer, widths in checked.widths.items():
            shape = shapes.get(f"{layer}.weight") or shapes.get(f"{layer}.running_mean")
            if shape and not _widths_fit(widths, shape):
                raise ValueError(f"the header gives {layer} the widths {widths}, but its weights are {shape}")
        return ModelCard.parse(checked.card, str(path)), header


def _widths_fit(widths: list[int], shape: list[int]) -> bool:
    if len(shape) == 1:
        return widths == shape
    if len(widths) != 3:
        return False
    in_channels, out_channels, groups = widths
    return out_channels == shape[0] and in_channels == shape[1] * groups and out_channels % groups == 0


def is_checkpoint(path: Path) -> bool:
    """Whether a safetensors file is slimlab's, and not another program's weights."""
    with reading(path), safe_open(path, "numpy") as file:
        return HEADER_KEY in (file.metadata() or {})


def cards_of(*files: str | bool | None) -> list[ModelCard]:
    """Of those values of a recipe that name a checkpoint."""
    paths = [Path(file) for file in files if isinstance(file, str)]
    return [read_header(path)[0] for path in paths if is_checkpoint(path)]
