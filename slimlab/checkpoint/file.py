"""Saving and loading a checkpoint, which is one safetensors file."""

import json
from pathlib import Path

import torch
from safetensors.torch import load_file, save
from torch import Tensor

from slimlab.checkpoint.header import FORMAT, HEADER_KEY, Header, read_header, reading
from slimlab.checkpoint.sizes import build_for_file, resize_layer, widths_of
from slimlab.core.files import replacing
from slimlab.models.blocks.basic import Removed
from slimlab.models.detector import Detector
from slimlab.models.fusion import fused


def save_checkpoint(model: Detector, path: Path) -> None:
    """Writes the model's tensors, with its card, its graph and what pruning made of its layers."""
    layers = dict(model.named_modules())
    header = {
        "format": FORMAT,
        "card": model.card.model_dump() | {"spec": model.card.spec.model_dump(exclude_defaults=True)},
        "graph": model.graph.model_dump(exclude_defaults=True) if model.graph else None,
        "widths": {name: widths_of(layer) for name, layer in layers.items() if widths_of(layer)},
        "removed": [name for name, layer in layers.items() if isinstance(layer, Removed)],
    }
    tensors = {name: tensor.cpu().contiguous().clone() for name, tensor in model.state_dict().items()}
    with replacing(path) as scratch:
        scratch.write_bytes(save(tensors, {HEADER_KEY: json.dumps(header)}))


def load_checkpoint(path: Path) -> Detector:
    """Builds the stored graph, cuts its layers to the stored widths, and loads every tensor strictly."""
    card, header = read_header(path)
    with reading(path):
        model = build_for_file(card, path.stat().st_size)
        if card.fused:
            model = fused(model)
        tensors = load_file(path)
        _repeat_pruning(model, header, tensors)
        model.load_state_dict(tensors, strict=True)
        model.eval()
        with torch.no_grad():
            model(model.trial_input())  # no tensor's shape tells whether the layers fit each other
    return model


def _repeat_pruning(model: Detector, header: Header, tensors: dict[str, Tensor]) -> None:
    for name in header.removed:
        model.set_submodule(name, Removed(), strict=True)
    for name, widths in header.widths.items():
        layer = model.get_submodule(name)
        if widths_of(layer) == widths:
            continue
        # Only the widths of a layer with stored tensors have been checked against the file.
        if f"{name}.weight" not in tensors and f"{name}.running_mean" not in tensors:
            raise ValueError(f"the header gives widths for {name}, which has no weights")
        resize_layer(layer, widths)
