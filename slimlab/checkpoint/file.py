"""Saving and loading a checkpoint, which is one safetensors file."""

import json
from pathlib import Path

import torch
from safetensors.torch import load_file, save
from torch import nn
from torch.nn.modules.module import register_module_parameter_registration_hook

from slimlab.checkpoint.header import FORMAT, HEADER_KEY, read_header, reading
from slimlab.core.files import replacing
from slimlab.models.blocks.basic import Removed
from slimlab.models.detector import Detector
from slimlab.models.fusion import fused
from slimlab.models.spec import CUSTOM, ModelCard

# A model is built unpruned, and then cut to the file's widths. It may take the larger of these two.
_UNPRUNED_BYTES = 2**30
_UNPRUNED_BYTES_PER_FILE_BYTE = 20


def save_checkpoint(model: Detector, path: Path) -> None:
    widths = {name: _widths(layer) for name, layer in model.named_modules() if _widths(layer)}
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
        model = _build(card, path.stat().st_size)
        if card.fused:
            model = fused(model)
        for name in header.get("removed", ()):
            model.set_submodule(name, Removed(), strict=True)
        tensors = load_file(path)
        for name, widths in header["widths"].items():
            layer = model.get_submodule(name)
            if _widths(layer) == widths:
                continue
            # Only the widths of a layer with stored tensors have been checked against the file.
            if f"{name}.weight" not in tensors and f"{name}.running_mean" not in tensors:
                raise ValueError(f"the header gives widths for {name}, which has no weights")
            resize_layer(layer, widths)
        model.load_state_dict(tensors, strict=True)
        if header.get("removed") or _has_groups(header["widths"]):
            with torch.no_grad():
                model.eval()(model.trial_input())  # the tensors' shapes say nothing of these two
    return model.eval()


def _has_groups(widths: dict[str, list[int]]) -> bool:
    return any(len(own) == 3 and own[2] > 1 for own in widths.values())


def _build(card: ModelCard, file_bytes: int) -> Detector:
    """Stops at a layer that makes the model far larger than its file, before its memory is filled."""
    if card.spec.name == CUSTOM:  # its size is up to the user's own code
        return Detector(card)
    left_bytes = max(_UNPRUNED_BYTES, _UNPRUNED_BYTES_PER_FILE_BYTE * file_bytes)

    def count(_layer: nn.Module, _name: str, parameter: nn.Parameter) -> None:
        nonlocal left_bytes
        left_bytes -= parameter.nbytes
        if left_bytes < 0:
            raise ValueError("the header describes a model far larger than the file")

    with register_module_parameter_registration_hook(count):
        return Detector(card)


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
