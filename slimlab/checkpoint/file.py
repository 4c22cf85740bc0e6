"""Saving and loading a checkpoint, which is one safetensors file."""

import json
from pathlib import Path

from safetensors.torch import load_file, save
from torch import nn

from slimlab.checkpoint.header import FORMAT, HEADER_KEY, read_header, reading
from slimlab.core.files import replacing
from slimlab.models.blocks import Removed
from slimlab.models.detector import Detector
from slimlab.models.fusion import fused


def save_checkpoint(model: Detector, path: Path) -> None:
    widths = {name: found for name, layer in model.named_modules() if (found := _widths(layer))}
    removed = [name for name, layer in model.named_modules() if isinstance(layer, Removed)]
    card = model.card.model_dump() | {"spec": model.card.spec.model_dump(exclude_defaults=True)}
    header = {"format": FORMAT, "card": card, "widths": widths, "removed": removed}
    tensors = {name: tensor.cpu().contiguous().clone() for name, tensor in model.state_dict().items()}
    with replacing(path) as scratch:
        scratch.write_bytes(save(tensors, {HEADER_KEY: json.dumps(header)}))


def load_checkpoint(path: Path) -> Detector:
    """Builds the model that the header describes, resizes its layers, and loads every tensor strictly."""
    card, header = read_header(path)
    with reading(path):
        model = Detector(card)
        model = fused(model) if model.card.fused else model
        for name in header.get("removed", ()):
            model.set_submodule(name, Removed(), strict=True)
        for name, widths in header["widths"].items():
            if _widths(layer := model.get_submodule(name)) != widths:
                resize_layer(layer, widths)
        model.load_state_dict(load_file(path), strict=True)
    return model.eval()


def _widths(layer: nn.Module) -> list[int]:
    if isinstance(layer, nn.Conv2d):
        return [layer.in_channels, layer.out_channels, layer.groups]
    return [layer.num_features] if isinstance(layer, nn.BatchNorm2d) else []


def resize_layer(layer: nn.Module, widths: list[int]) -> None:
    if isinstance(layer, nn.BatchNorm2d):
        (layer.num_features,) = widths
    else:
        assert isinstance(layer, nn.Conv2d)
        layer.in_channels, layer.out_channels, layer.groups = widths
    for tensor in (*layer.parameters(recurse=False), *layer.buffers(recurse=False)):
        if tensor.ndim == 4:
            tensor.data = tensor.new_empty(widths[1], widths[0] // widths[2], *tensor.shape[2:])
        elif tensor.ndim == 1:
            tensor.data = tensor.new_empty(widths[:2][-1])
