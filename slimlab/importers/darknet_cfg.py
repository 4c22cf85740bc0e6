"""Reading a Darknet cfg file."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from slimlab.core.errors import InputError
from slimlab.core.files import read_text
from slimlab.importers.darknet_sections import layer_fields
from slimlab.models.families.darknet_layers import MAX_LAYERS, DarknetLayer

MAX_CFG_BYTES = 2**20
DEFAULT_CLASS_COUNT = 20  # Darknet's
_ALIASES = {"network": "net", "conv": "convolutional", "max": "maxpool"}


class _Section(NamedTuple):
    line: int
    kind: str
    values: dict[str, str]


@dataclass(frozen=True)
class Cfg:
    layers: list[DarknetLayer]
    class_count: int
    image_size: int


def read_cfg(path: Path) -> Cfg:
    """Raises `InputError`, with the line, at anything that slimlab would compute otherwise than Darknet."""
    sections = _sections(path)
    if not sections or sections[0].kind != "net":
        raise InputError(f"{path}: not a Darknet cfg, which starts with [net]")
    net, *layer_sections = sections
    if len(layer_sections) > MAX_LAYERS:
        raise InputError(f"{path}: more than the limit of {MAX_LAYERS} layers")
    with _faults_at(f"{path}: [net]"):
        image_size = _image_size(net.values)

    layers: list[DarknetLayer] = []
    class_counts = set()
    for index, (line, kind, values) in enumerate(layer_sections):
        where = f"{path} line {line}: [{kind}]"
        with _faults_at(where):
            layer = DarknetLayer.parse({"kind": kind} | layer_fields(kind, values, index), where)
            if kind == "yolo":
                class_count = int(values.get("classes", DEFAULT_CLASS_COUNT))
                _check_prediction(layers, len(layer.anchors_wh), class_count)
                class_counts.add(class_count)
        layers.append(layer)
    if len(class_counts) != 1:
        raise InputError(f"{path}: it needs at least one [yolo] layer, and the same classes in each")
    return Cfg(layers, class_counts.pop(), image_size)


@contextmanager
def _faults_at(where: str) -> Iterator[None]:
    try:
        yield
    except KeyError as error:
        raise InputError(f"{where}: {error.args[0]} is missing") from None
    except ValueError as error:
        raise InputError(f"{where}: {error}") from None


def _sections(path: Path) -> list[_Section]:
    sections: list[_Section] = []
    for number, typed in enumerate(read_text(path, MAX_CFG_BYTES).splitlines(), 1):
        uncommented = typed.partition("#")[0].partition(";")[0]
        line = "".join(uncommented.lower().split())
        if line.startswith("[") and line.endswith("]"):
            kind = line[1:-1]
            sections.append(_Section(number, _ALIASES.get(kind, kind), {}))
        elif "=" in line and sections:
            key, _, value = line.partition("=")
            sections[-1].values.setdefault(key, value)  # Darknet takes the first
        elif line:
            raise InputError(f"{path} line {number}: neither a [section] nor a key=value within one")
    return sections


def _image_size(net: dict[str, str]) -> int:
    if int(net.get("channels", 3)) != 3:
        raise ValueError("channels must be 3, for RGB")
    longer_side = max(int(net["width"]), int(net["height"]))
    return 32 * math.ceil(longer_side / 32)


def _check_prediction(before: list[DarknetLayer], anchor_count: int, class_count: int) -> None:
    filters = anchor_count * (5 + class_count)
    if not before or before[-1].filters != filters or before[-1].activation != "linear":
        raise ValueError(
            f"for {class_count} classes, the layer before needs filters={filters} and activation=linear"
        )
