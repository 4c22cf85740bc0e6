"""From the keys and values of a cfg's section to the fields of a `DarknetLayer`."""

from typing import Any

from slimlab.models.families.darknet_layers import DarknetLayer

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


def layer_fields(kind: str, values: dict[str, str], index: int) -> dict[str, Any]:
    """The fields of layer number `index`, with Darknet's defaults.

    Raises `KeyError` for a missing key, and `ValueError` for what slimlab does not support.
    """
    if kind == "yolo":
        return _yolo_fields(values)
    if kind not in _KEYS:
        raise ValueError(f"slimlab knows only the layers yolo, {', '.join(_KEYS)}")
    unknown = values.keys() - {*_KEYS[kind], *_FOR_TRAINING}
    if unknown:
        raise ValueError(f"slimlab does not support '{min(unknown)}'")

    given: dict[str, Any] = {key: value for key, value in values.items() if key in DarknetLayer.model_fields}
    if kind == "route":
        return given | {"sources": _sources(values["layers"], index)}
    if kind == "shortcut":
        return given | {"sources": _sources(values["from"], index)}
    if kind == "upsample":
        return {"stride": 2} | given
    if kind == "maxpool":
        return {"size": given.get("stride", 1)} | given
    _check_plain_convolution(values)
    return {"activation": "logistic"} | given


def _sources(text: str, index: int) -> list[int]:
    """A negative number counts back from the layer itself."""
    numbers = [int(item) for item in _items(text)]
    return [index + number if number < 0 else number for number in numbers]


def _check_plain_convolution(values: dict[str, str]) -> None:
    half_size = int(values.get("size", 1)) // 2
    padding = half_size if int(values.get("pad", 0)) else int(values.get("padding", 0))
    groups = int(values.get("groups", 1))
    dilation = int(values.get("dilation", 1))
    if padding != half_size or groups != 1 or dilation != 1:
        raise ValueError("slimlab supports only pad=1, without groups or dilation")


def _yolo_fields(values: dict[str, str]) -> dict[str, Any]:
    if int(values.get("new_coords", 0)):
        raise ValueError("slimlab does not support new_coords")
    sides = [float(item) for item in _items(values["anchors"])]
    anchors_wh = list(zip(sides[::2], sides[1::2], strict=False))
    mask = [int(item) for item in _items(values["mask"])] if "mask" in values else range(len(anchors_wh))

    are_positive_pairs = len(sides) % 2 == 0 and min(sides, default=0) > 0
    mask_fits = all(0 <= place < len(anchors_wh) for place in mask)
    if not (are_positive_pairs and mask_fits):
        raise ValueError("anchors must be pairs of positive numbers, and mask must count within them")
    return {"anchors_wh": [anchors_wh[place] for place in mask], "scale_x_y": values.get("scale_x_y", 1)}


def _items(text: str) -> list[str]:
    return [item for item in text.split(",") if item]
