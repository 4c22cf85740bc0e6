"""A Darknet model: its cfg, and its weights if it has been trained."""

import struct
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from slimlab.core.errors import InputError
from slimlab.core.files import read_bytes
from slimlab.importers.darknet_cfg import read_cfg
from slimlab.models.blocks.basic import ConvBlock
from slimlab.models.detector import Detector
from slimlab.models.spec import DARKNET, ModelCard


def from_darknet(path: Path, weights: Path | None) -> Detector:
    """Its classes are numbered."""
    cfg = read_cfg(path)
    card = {
        "spec": {"name": DARKNET, "layers": cfg.layers},
        "image_size": cfg.image_size,
        "untrained": not weights,
    }
    torch.manual_seed(0)
    checked = ModelCard.parse(card | {"classes": [*map(str, range(cfg.class_count))]}, str(path))
    try:
        model = Detector(checked)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if weights:
        tensors = _in_file_order(model)
        sizes = [tensor.numel() for tensor in tensors]
        for tensor, values in zip(
            tensors, _read_weights(weights, sum(sizes), path).split(sizes), strict=True
        ):
            tensor.data.copy_(values.view_as(tensor))
    return model.eval()


def _in_file_order(model: Any) -> list[Tensor]:
    """For each convolution: shift, then with batch norm scale, mean and variance, then the kernel."""

    def own(part: Any) -> list[Tensor]:
        if isinstance(part, ConvBlock):
            return [part.norm.bias, part.norm.weight, *[*part.norm.buffers()][:2], part.conv.weight]
        return [*part.parameters()][::-1]

    graph, tensors = model.backbone, list[Tensor]()
    for index, layer in enumerate(graph.plan):
        if layer.kind == "convolutional":
            parts = (
                [model.heads[graph.levels.index(index)]]
                if index in graph.levels
                else graph.layers[str(index)]
            )
            tensors += [tensor for same in zip(*map(own, parts), strict=True) for tensor in same]
    return tensors


def _read_weights(path: Path, count: int, cfg: Path) -> Tensor:
    content = read_bytes(path, 2**32)
    major, minor = struct.unpack("<2i", content[:8].ljust(8, b"\0"))
    start = 20 if 10 * major + minor >= 2 else 16  # the count of images seen has 64 bits or 32
    if len(content) != start + 4 * count:
        raise InputError(
            f"{path}: does not fit {cfg.name}, which needs {start + 4 * count:,} bytes where it has "
            f"{len(content):,}; check classes and filters in the cfg"
        )
    if not np.isfinite(values := np.frombuffer(content, "<f4", offset=start)).all():
        raise InputError(f"{path}: some of its weights are not finite numbers")
    return torch.tensor(values)
