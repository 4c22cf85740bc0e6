"""Reading a Darknet cfg file."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from slimlab.core.errors import InputError
from slimlab.core.files import read_text
from slimlab.models.families.darknet_layers import MAX_LAYERS, DarknetLayer

MAX_CFG_BYTES = 2**20
_ALIASES = {"network": "net", "conv": "convolutional", "max": "maxpool"}
# The keys that are understood. Any other could change what the layer computes, unless it is for training.
_KEYS = {
    "convolutional": (
        "filters",
        "size",
        "stride",
        "batch_normalize",
        "activation",
        "pad",
        "padding",
        "groups",
        "dilation",
    ),
    "maxpool": ("size", "stride"),
    "upsample": ("stride",),
    "route": ("layers", "groups", "group_id"),
    "shortcut": ("from", "activation"),
}
_FOR_TRAINING = (
    "stopbackward",
    "learning_rate",
    "onlyforward",
    "dont_update",
    "burnin_update",
    "train_only_bn",
)
Section = dict[str, str]


@dataclass(frozen=True)
class Cfg:
    layers: list[DarknetLayer]
    class_count: int
    image_size: int


def read_cfg(path: Path) -> Cfg:
    (_, first, net), *sections = _sections(path) or [(0, "", {})]
    if first != "net":
        raise InputError(f"{path}: not a Darknet cfg, which starts with [net]")
    if len(sections) > MAX_LAYERS:
        raise InputError(f"{path}: more than the limit of {MAX_LAYERS} layers")
    layers, class_counts, where = list[DarknetLayer](), set(), f"{path}: [net]"
    try:
        if int(net.get("channels", 3)) != 3:
            raise ValueError("channels must be 3, for RGB")
        side = 32 * math.ceil(max(int(net["width"]), int(net["height"])) / 32)
        for line, kind, values in sections:
            where = f"{path} line {line}: [{kind}]"
            layers.append(DarknetLayer.parse({"kind": kind} | _layer(kind, values, len(layers)), where))
            if kind == "yolo":
                class_counts.add(count := int(values.get("classes", 20)))
                needed = len(layers[-1].anchors_wh) * (5 + count)
                if [(layer.filters, layer.activation) for layer in layers[-2:-1]] != [(needed, "linear")]:
                    raise ValueError(
                        f"for {count} classes, the layer before needs filters={needed} and activation=linear"
                    )
    except KeyError as error:
        raise InputError(f"{where}: {error.args[0]} is missing") from None
    except ValueError as error:
        raise InputError(f"{where}: {error}") from None
    if len(class_counts) != 1:
        raise InputError(f"{path}: it needs at least one [yolo] layer, and the same classes in each")
    return Cfg(layers, class_counts.pop(), side)


def _sections(path: Path) -> list[tuple[int, str, Section]]:
    sections: list[tuple[int, str, Section]] = []
    for number, line in enumerate(read_text(path, MAX_CFG_BYTES).splitlines(), 1):
        line = "".join(line.partition("#")[0].partition(";")[0].lower().split())
        key, equals, value = line.partition("=")
        if line.startswith("[") and line.endswith("]"):
            sections.append((number, _ALIASES.get(line[1:-1], line[1:-1]), {}))
        elif equals and sections:
            sections[-1][2].setdefault(key, value)  # Darknet takes the first
        elif line:
            raise InputError(f"{path} line {number}: neither a [section] nor a key=value within one")
    return sections


def _layer(kind: str, values: Section, index: int) -> dict[str, Any]:
    if kind == "yolo":
        return _yolo(values)
    if kind not in _KEYS:
        raise ValueError(f"slimlab knows only the layers yolo, {', '.join(_KEYS)}")
    if unknown := values.keys() - {*_KEYS[kind], *_FOR_TRAINING}:
        raise ValueError(f"slimlab does not support '{min(unknown)}'")
    own: dict[str, Any] = {
        key: values[key] for key in _KEYS[kind] if key in values.keys() & DarknetLayer.model_fields
    }
    if kind in ("route", "shortcut"):
        places = map(int, _items(values["layers" if kind == "route" else "from"]))
        return own | {"sources": [place + index * (place < 0) for place in places]}
    if kind != "convolutional":
        return {"stride": 2, **own} if kind == "upsample" else {"size": own.get("stride", 1), **own}
    half = int(values.get("size", 1)) // 2
    padding = half if int(values.get("pad", 0)) else int(values.get("padding", 0))
    if (padding, int(values.get("groups", 1)), int(values.get("dilation", 1))) != (half, 1, 1):
        raise ValueError("slimlab supports only pad=1, without groups or dilation")
    return {"activation": "logistic"} | own


def _yolo(values: Section) -> dict[str, Any]:
    if int(values.get("new_coords", 0)):
        raise ValueError("slimlab does not support new_coords")
    numbers = [*map(float, _items(values["anchors"]))]
    pairs = [*zip(numbers[::2], numbers[1::2], strict=False)]
    mask = [*map(int, _items(values["mask"]))] if "mask" in values else range(len(pairs))
    if len(numbers) % 2 or min(numbers, default=0) <= 0 or not all(0 <= place < len(pairs) for place in mask):
        raise ValueError("anchors must be pairs of positive numbers, and mask must count within them")
    return {"anchors_wh": [pairs[place] for place in mask], "scale_x_y": values.get("scale_x_y", 1)}


def _items(text: str) -> list[str]:
    return [item for item in text.split(",") if item]
