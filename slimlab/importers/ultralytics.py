"""A YOLO11 or YOLOv8 that Ultralytics trained, in our blocks."""

import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from slimlab.checkpoint.file import resize_layer
from slimlab.core.errors import InputError
from slimlab.importers.pickled import Inert, read_pickle
from slimlab.models.blocks.attention import SelfAttention
from slimlab.models.blocks.basic import ConvBlock, Residual
from slimlab.models.blocks.csp import Csp, Elan, PyramidPool
from slimlab.models.coders.distances import BINS
from slimlab.models.detector import Detector
from slimlab.models.families.yolo11 import SCALES
from slimlab.models.spec import ModelCard

DEFAULT_IMAGE_SIZE = 640
_ONLY = "slimlab imports YOLO11 and YOLOv8 detection models"
_WHOLE = slice(None)


class _Misfit(Exception):
    """Their structure is not ours."""


def from_ultralytics(path: Path) -> Detector:
    content = read_pickle(path)
    theirs = (content.get("ema") or content.get("model")) if isinstance(content, dict) else content
    if not isinstance(theirs, Inert):
        raise InputError(f"{path}: holds no Ultralytics model; for plain weights, import their factory")
    if theirs.kind != "DetectionModel":
        raise InputError(f"{path}: it is a {theirs.kind}; {_ONLY}")
    try:
        return _converted(theirs, content.get("train_args") if isinstance(content, dict) else None)
    except _Misfit as error:
        raise InputError(f"{path}: {error}; {_ONLY}") from None
    except (AttributeError, IndexError, KeyError, RuntimeError, StopIteration, TypeError, ValueError):
        raise InputError(f"{path}: its layers are not the stock ones; {_ONLY}") from None


def _converted(theirs: Inert, settings: Any) -> Detector:
    layers = theirs["model"].children()
    if (head := layers[-1]).kind != "Detect" or head["one2one_cv2"] or head["reg_max"] != BINS:
        raise _Misfit(f"its {head.kind} head is of another kind, as in YOLOv10 and YOLO26")
    top = 10 if layers[10].kind == "C2PSA" else 9
    joins = [[-1, 6], [-1, 4], [-1, top + 3], [-1, top], [top + 6, top + 9, top + 12]]
    if [layer["f"] for layer in layers if layer["f"] != -1] != joins or len(layers) != top + 14:
        raise _Misfit("its layers are joined in another way, as in YOLOv5, YOLO12, or with a P2 or P6 level")

    sides = settings.get("imgsz") if isinstance(settings, dict) else None
    side = max(sides) if isinstance(sides, list | tuple) else sides or DEFAULT_IMAGE_SIZE
    names = theirs["names"]
    card = {
        "classes": [str(names[index]) for index in range(head["nc"])],
        "image_size": max(64, 32 * math.ceil(side / 32)),
    }
    switches = {
        "relu": layers[0]["act"].kind == "ReLU",
        "linear_sppf": layers[9]["cv1"]["act"].kind == "Identity",
    }
    widths = [layers[index]["conv"]["out_channels"] for index in (0, 1, 3, 5, 7)]
    scales = [name for name in SCALES if name.startswith("yolo11" if top == 10 else "yolov8")]
    misfits = []
    for name in sorted(scales, key=lambda name: math.dist(SCALES[name][0], widths)):
        model = Detector(ModelCard.parse(card | {"spec": {"name": name} | switches}, "the model"))
        try:
            _fill(model, [layer for layer in layers if layer.kind not in ("Upsample", "Concat")])
        except _Misfit as error:
            misfits.append(error)
        else:
            model.eval().detect(model.trial_input())
            return model
    raise misfits[0]


def _fill(model: Any, layers: list[Inert]) -> None:
    neck, head = model.neck, layers.pop()
    ours = [
        model.backbone.stem,
        *(block for stage in model.backbone.stages for block in stage),
        *neck.top_down,
    ]
    ours += [block for pair in zip(neck.downsamples, neck.bottom_up, strict=True) for block in pair]
    _copy_all([*layers, head["cv2"], head["cv3"]], [*ours, model.heads.boxes, model.heads.classes])


def _copy_all(theirs: Iterable[Inert], ours: Iterable[nn.Module]) -> None:
    if len(theirs := list(theirs)) != len(ours := list(ours)):
        raise _Misfit("its blocks have another depth than any of the five scales")
    for pair in zip(theirs, ours, strict=True):
        _copy(*pair)


def _copy(theirs: Inert, ours: Any) -> None:
    match theirs.kind, ours:
        case "Conv" | "DWConv", ConvBlock():
            _copy_block(theirs, ours)
        case "Conv2d", nn.Conv2d():
            _copy_conv(theirs, ours)
        case "Sequential" | "ModuleList", nn.Sequential() | nn.ModuleList():
            _copy_all(theirs.children(), ours)
        case "Bottleneck", nn.Sequential() if theirs["add"] == isinstance(ours, Residual):
            _copy_all([theirs["cv1"], theirs["cv2"]], ours)
        case "C2f" | "C3k2", Elan():
            _copy_halves(theirs["cv1"], ours.bypass, ours.entry)
            _copy_all([theirs["m"], theirs["cv2"]], [ours.units, ours.merge])
        case "C3k", Csp():
            chain = [theirs["cv1"], *theirs["m"].children(), theirs["cv2"], theirs["cv3"]]
            _copy_all(chain, [*ours.main, ours.bypass, ours.merge])
        case "SPPF", PyramidPool() if (theirs["m"]["kernel_size"], theirs["n"] or 3) == (5, 3) and not theirs[
            "add"
        ]:
            _copy_all([theirs["cv1"], theirs["cv2"]], [ours.entry, ours.merge])
        case "C2PSA", Csp():
            entry, *units = ours.main
            _copy_halves(theirs["cv1"], ours.bypass, entry)
            _copy_all([*theirs["m"].children(), theirs["cv2"]], [*units, ours.merge])
            kernel = ours.merge.get_parameter("conv.weight").data  # theirs reads the bypass first
            kernel.copy_(kernel.roll(kernel.shape[1] // 2, dims=1))
        case "PSABlock", nn.Sequential() if theirs["add"]:
            _copy_all([theirs["attn"], theirs["ffn"]], [ours.get_submodule("0.0"), ours[1]])
        case "Attention", SelfAttention() if theirs["num_heads"] == ours.heads:
            # Their one convolution gives each head's query, key and value in turn.
            sizes = theirs["key_dim"], theirs["key_dim"], theirs["head_dim"]
            rows = torch.arange(ours.heads * sum(sizes)).view(ours.heads, -1).split(sizes, dim=1)
            for block, own in zip((ours.query, ours.key, ours.value), rows, strict=True):
                _copy_block(theirs["qkv"], block, own.flatten())
            _copy_all([theirs["pe"], theirs["proj"]], [ours.position, ours.project])
        case _:
            raise _Misfit(f"it has a {theirs.kind} block where the stock model has another")


def _copy_halves(theirs: Inert, first: Any, second: Any) -> None:
    half = theirs["conv"]["out_channels"] // 2
    _copy_block(theirs, first, slice(half))
    _copy_block(theirs, second, slice(half, None))


def _copy_block(theirs: Inert, ours: ConvBlock, rows: slice | Tensor = _WHOLE) -> None:
    if (norm := theirs["bn"]) is None:
        raise _Misfit("it was fused, and has lost its batch norms")
    if theirs["act"].kind != type(ours.act).__name__:
        raise _Misfit(f"it has the activation {theirs['act'].kind}")
    _copy_conv(theirs["conv"], ours.conv, rows)
    resize_layer(ours.norm, [ours.conv.out_channels])
    state = {name: norm[name][rows].float() for name in ("weight", "bias", "running_mean", "running_var")}
    state["running_var"] = state["running_var"] + (norm["eps"] - ours.norm.eps)
    ours.norm.load_state_dict(state, strict=False)


def _copy_conv(theirs: Inert, ours: nn.Conv2d, rows: slice | Tensor = _WHOLE) -> None:
    """Widths follow theirs, which can depend on the number of classes."""
    geometry = ("kernel_size", "stride", "padding", "dilation")
    if any(theirs[key] != getattr(ours, key) for key in geometry) or (theirs["groups"] > 1) != (
        ours.groups > 1
    ):
        raise _Misfit("one of its convolutions has another shape")
    state = {name: theirs[name][rows] for name in ("weight", "bias") if theirs[name] is not None}
    resize_layer(ours, [theirs["in_channels"], len(state["weight"]), theirs["groups"]])
    ours.load_state_dict(state)
