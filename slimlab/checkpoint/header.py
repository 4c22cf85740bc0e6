"""The JSON in a checkpoint's header: format version, model card and structure. Reading it needs no torch."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open

from slimlab.core.errors import InputError
from slimlab.core.files import check_format
from slimlab.models.spec import ModelCard

FORMAT = 1
HEADER_KEY = "slimlab"


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (
        OSError,
        SafetensorError,
        AssertionError,
        AttributeError,
        KeyError,
        RuntimeError,
        ValueError,
    ) as error:
        cause = " ".join(str(error).split())
        raise InputError(f"{path}: not a readable slimlab checkpoint: {cause:.200}") from None


def read_header(path: Path) -> tuple[ModelCard, dict[str, Any]]:
    with reading(path), safe_open(path, "numpy") as file:
        header = json.loads((file.metadata() or {}).get(HEADER_KEY, "{}"))
        check_format(path, header.get("format"), FORMAT)
        return ModelCard.parse(header["card"], str(path)), header
