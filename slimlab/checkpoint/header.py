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
from slimlab.models.graph.graph import Graph
from slimlab.models.spec import ModelCard, ModelSpec

# Format 1 lacks the graph, and the card's `seen` and `pixel_range`, whose defaults stand for "not known".
FORMAT = 2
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


class Header(BaseModel):
    """What a checkpoint stores beside its tensors."""

    format: int
    card: dict[str, Any]
    graph: Graph | None = None  # None for an opaque model
    # After pruning. Of a convolution: inputs, outputs and groups. Of a batch norm: channels.
    widths: dict[str, list[Annotated[int, Field(gt=0, strict=True)]]]
    removed: list[str] = []  # the branches that pruning took out whole


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turns whatever a damaged checkpoint can raise into an `InputError` of one line."""
    try:
        yield
    except _READ_ERRORS as error:
        cause = describe(error) if isinstance(error, ValidationError) else str(error)
        one_line = " ".join(cause.split())
        raise InputError(f"{path}: not a readable slimlab checkpoint: {one_line:.200}") from None


def read_header(path: Path) -> tuple[ModelCard, Header]:
    """The card, whose specification carries the graph, and the header as it is stored."""
    with reading(path), safe_open(path, "numpy") as file:
        content = json.loads((file.metadata() or {}).get(HEADER_KEY, "{}"))
        check_format(path, content.get("format") if isinstance(content, dict) else None, FORMAT)
        header = Header.model_validate(content)
        shapes = {name: file.get_slice(name).get_shape() for name in file.keys()}  # noqa: SIM118
        _check_widths(header.widths, shapes)
        return ModelCard.parse(header.card | {"spec": _spec_with_graph(header)}, str(path)), header


def _spec_with_graph(header: Header) -> ModelSpec:
    if header.format == 1:
        from slimlab.checkpoint.migration import migrated_spec  # it imports every family

        return migrated_spec(header.card["spec"])
    spec = ModelSpec.model_validate(header.card["spec"] | {"graph": header.graph})
    if spec.is_opaque and spec.graph:
        raise ValueError(f"it has a graph, which a {spec.name} model cannot have")
    if not spec.is_opaque and not spec.graph:
        raise ValueError("its header has no graph")
    return spec


def _check_widths(widths_by_layer: dict[str, list[int]], shapes: dict[str, list[int]]) -> None:
    for layer, widths in widths_by_layer.items():
        shape = shapes.get(f"{layer}.weight") or shapes.get(f"{layer}.running_mean")
        if shape and not _widths_fit(widths, shape):
            raise ValueError(f"the header gives {layer} the widths {widths}, but its weights are {shape}")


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


def cards_of(*files: str | bool | None) -> dict[Path, ModelCard]:
    """Those values of a recipe that name a checkpoint, each with its card."""
    paths = [Path(file) for file in files if isinstance(file, str)]
    return {path: read_header(path)[0] for path in paths if is_checkpoint(path)}
