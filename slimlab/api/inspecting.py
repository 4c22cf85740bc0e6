"""Describing a model."""

from pathlib import Path

from pydantic import BaseModel

from slimlab.core.errors import InputError, suggest
from slimlab.data.formats.yolo_rows import MAX_CLASSES
from slimlab.inference.model_files import is_exported, model_size_bytes
from slimlab.inference.model_info import ModelInfo
from slimlab.inference.runtimes import load_session
from slimlab.metrics.cost import Cost, Layer
from slimlab.models.spec import BUILTIN_MODELS, ModelCard
from slimlab.targets.file_cost import file_cost

DEFAULT_IMAGE_SIZE = 416


class Inspection(BaseModel):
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
    path, builtin = Path(model), str(model).lower() in BUILTIN_MODELS
    if not builtin and not path.is_file():
        raise InputError(f"{model}: no such file or built-in model; {suggest(str(model), BUILTIN_MODELS)}")
    if classes is not None and not 1 <= classes <= MAX_CLASSES:
        raise InputError(f"classes: must be from 1 to {MAX_CLASSES:,}, not {classes}")

    about: ModelInfo
    pinned = share = None
    if is_exported(path):
        about, cost = load_session(path, threads=1).metadata, file_cost(path)
    else:
        about, cost, pinned = _torch_model(model, builtin, classes or 1, image_size)
    if pinned is not None:
        free = (layer for layer in cost.layers if len(layer.output_shape) == 4 and layer.name not in pinned)
        share = sum(layer.macs for layer in free if "Transpose" not in layer.kind) / cost.macs
    if classes not in (None, len(about.classes)):
        raise InputError(
            f"{model}: it has {len(about.classes)} classes; only a built-in name takes another count"
        )
    if image_size not in (None, about.image_size):
        raise InputError(f"{model}: it was exported at {about.image_size} px; export its checkpoint again")
    return Inspection(
        model=str(model),
        classes=about.classes,
        image_size=about.image_size,
        size_bytes=None if builtin else model_size_bytes(path),
        synthetic=about.synthetic,
        layers=cost.layers,
        pinned=pinned,
        prunable_share=share,
        **cost.totals(),
    )


def _torch_model(
    model: str | Path, builtin: bool, classes: int, image_size: int | None
) -> tuple[ModelCard, Cost, dict[str, str] | None]:
    from slimlab.checkpoint.file import load_checkpoint
    from slimlab.compression.coupling import find_coupling
    from slimlab.metrics.torch_cost import torch_cost
    from slimlab.models.detector import Detector

    if builtin:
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
    return (
        detector.card,
        torch_cost(detector),
        None if detector.card.fused else find_coupling(detector).pinned,
    )
