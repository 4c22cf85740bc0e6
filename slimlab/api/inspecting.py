"""Describing a model."""

from pathlib import Path

from pydantic import BaseModel

from slimlab.core.errors import InputError, suggest
from slimlab.data.formats.yolo_rows import MAX_CLASSES
from slimlab.inference.model_files import is_exported, model_exists, model_size_bytes
from slimlab.inference.model_info import ModelInfo
from slimlab.inference.runtimes import load_session
from slimlab.metrics.cost import Cost, Layer
from slimlab.models.spec import BUILTIN_MODELS, ModelCard
from slimlab.targets.file_cost import file_cost

DEFAULT_IMAGE_SIZE = 416


class Inspection(BaseModel):
    """What `inspect` returns."""

    model: str
    classes: list[str]
    image_size: int
    params: int
    macs: int
    flops: int
    size_bytes: int | None  # None for a built-in name, which has no file
    synthetic: bool
    layers: list[Layer]
    # These two are None for an exported file, and for a fused checkpoint.
    pinned: dict[str, str] | None = None  # each convolution that keeps its outputs, and why
    prunable_share: float | None = None  # of the MACs: those of the other convolutions


def inspect(model: str | Path, *, classes: int | None = None, image_size: int | None = None) -> Inspection:
    """Lists a model's layers with their shapes, parameters and MACs.

    Args:
        model: A built-in name such as 'yolov4-tiny', a checkpoint or an exported file.
        classes: How many a built-in model has. The default is 1.
        image_size: The side of the square input. By default it is a file's own, or 416 for a name.

    Returns:
        The `layers` and their totals. For a model that can be pruned, also the layers that are `pinned`.

    Raises:
        InputError: The model cannot be read, or cannot take these `classes` or this `image_size`.

    Example:
        >>> macs = slimlab.inspect("yolov4-tiny", classes=3, image_size=256).macs
    """
    path = Path(model)
    is_builtin = str(model).lower() in BUILTIN_MODELS
    if not is_builtin and not model_exists(path):
        raise InputError(f"{model}: no such file or built-in model; {suggest(str(model), BUILTIN_MODELS)}")
    if classes is not None and not 1 <= classes <= MAX_CLASSES:
        raise InputError(f"classes: must be from 1 to {MAX_CLASSES:,}, not {classes}")

    info: ModelInfo
    pinned = None
    if is_exported(path):
        info = load_session(path, threads=1).metadata
        cost = file_cost(path)
    else:
        info, cost, pinned = _inspect_in_torch(model, is_builtin, classes or 1, image_size)
    if classes not in (None, len(info.classes)):
        raise InputError(
            f"{model}: it has {len(info.classes)} classes; only a built-in name takes another count"
        )
    if image_size not in (None, info.image_size):
        raise InputError(f"{model}: it was exported at {info.image_size} px; export its checkpoint again")
    return Inspection(
        model=str(model),
        classes=info.classes,
        image_size=info.image_size,
        size_bytes=None if is_builtin else model_size_bytes(path),
        synthetic=info.synthetic,
        layers=cost.layers,
        pinned=pinned,
        prunable_share=None if pinned is None else _prunable_share(cost, pinned),
        **cost.totals(),
    )


def _prunable_share(cost: Cost, pinned: dict[str, str]) -> float:
    prunable_macs = 0
    for layer in cost.layers:
        gives_feature_map = len(layer.output_shape) == 4
        if gives_feature_map and "Transpose" not in layer.kind and layer.name not in pinned:
            prunable_macs += layer.macs
    return prunable_macs / cost.macs


def _inspect_in_torch(
    model: str | Path, is_builtin: bool, classes: int, image_size: int | None
) -> tuple[ModelCard, Cost, dict[str, str] | None]:
    """The model's card, its cost, and its pinned layers unless it is fused."""
    from slimlab.checkpoint.file import load_checkpoint
    from slimlab.compression.coupling import find_coupling
    from slimlab.metrics.torch_cost import torch_cost
    from slimlab.models.detector import Detector

    if is_builtin:
        card = {
            "spec": str(model),
            "classes": list(map(str, range(classes))),
            "image_size": DEFAULT_IMAGE_SIZE,
        }
        detector = Detector(ModelCard.parse(card, "model"))
    else:
        detector = load_checkpoint(Path(model))
    if image_size is not None:
        detector.update_card(image_size=image_size)
    cost = torch_cost(detector)
    pinned = None if detector.card.fused else find_coupling(detector).pinned
    return detector.card, cost, pinned
