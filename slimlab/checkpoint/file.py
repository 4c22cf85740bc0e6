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
    header = {"format": FORMAT, "card": model.card.model_dump(), "widths": widths, "removed": removed}
    tensors = {name: tensor.cpu().contiguous() for name, tensor in model.state_dict().items()}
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
            layer = model.get_submodule(name)
            if _widths(layer) != widths:
                model.set_submodule(name, _resized(layer, widths))
        model.load_state_dict(load_file(path), strict=True)
    return model.eval()


def _widths(layer: nn.Module) -> list[int]:
    if isinstance(layer, nn.Conv2d):
        return [layer.in_channels, layer.out_channels, layer.groups]
    return [layer.num_features] if isinstance(layer, nn.BatchNorm2d) else []


def _resized(layer: nn.Module, widths: list[int]) -> nn.Module:
    if isinstance(layer, nn.BatchNorm2d):
        return nn.BatchNorm2d(widths[0], layer.eps, layer.momentum)
    in_channels, out_channels, groups = widths
    geometry = {name: getattr(layer, name) for name in ("kernel_size", "stride", "padding", "dilation")}
    return nn.Conv2d(in_channels, out_channels, groups=groups, **geometry, bias=layer.bias is not None)
