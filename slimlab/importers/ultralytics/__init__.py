"""A YOLO11 or YOLOv8 that Ultralytics trained, in our blocks."""

import math
from pathlib import Path
from typing import Any

from slimlab.checkpoint.sizes import build_for_file
from slimlab.core.errors import InputError
from slimlab.importers.pickled import Inert, read_pickle
from slimlab.importers.ultralytics.layers import read_graph
from slimlab.importers.ultralytics.misfit import Misfit
from slimlab.importers.ultralytics.stock import nearest_scales, stock_spec
from slimlab.importers.ultralytics.weights import copy_weights
from slimlab.models.detector import Detector
from slimlab.models.spec import ModelCard

DEFAULT_IMAGE_SIZE = 640
_ONLY = "slimlab imports YOLO11 and YOLOv8 detection models"


def from_ultralytics(path: Path) -> Detector:
    """The model in a `.pt` file, with its class names and input size. None of the file's code runs."""
    content = read_pickle(path)
    if not isinstance(content, dict):
        content = {"model": content}
    theirs = content.get("ema") or content.get("model")
    if not isinstance(theirs, Inert):
        raise InputError(f"{path}: holds no Ultralytics model; for plain weights, import their factory")
    if theirs.kind != "DetectionModel":
        raise InputError(f"{path}: it is a {theirs.kind}; {_ONLY}")
    try:
        return _converted(theirs, _image_size(content.get("train_args")), path.stat().st_size)
    except Misfit as error:
        raise InputError(f"{path}: {error}; {_ONLY}") from None
    except (
        AttributeError,
        LookupError,
        RuntimeError,
        StopIteration,
        TypeError,
        ValueError,
        ZeroDivisionError,
    ):
        raise InputError(f"{path}: its layers are not the stock ones; {_ONLY}") from None


def _converted(theirs: Inert, image_size: int, file_bytes: int) -> Detector:
    layers = theirs["model"].children()
    scales = nearest_scales(layers)
    graph = read_graph(layers)
    card = {
        "spec": stock_spec(scales, graph, layers),
        "classes": [str(theirs["names"][index]) for index in range(layers[-1]["nc"])],
        "image_size": image_size,
    }
    model = build_for_file(ModelCard.parse(card, "the model"), file_bytes)
    copy_weights(layers, graph, model)
    model.eval().detect(model.trial_input())
    return model


def _image_size(train_args: Any) -> int:
    """The longer side that it was trained at, as a size that slimlab takes."""
    size = train_args.get("imgsz") if isinstance(train_args, dict) else None
    if isinstance(size, list | tuple):
        size = max(size)
    return max(64, 32 * math.ceil((size or DEFAULT_IMAGE_SIZE) / 32))
