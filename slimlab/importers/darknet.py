"""A Darknet model: its cfg, and its weights if it has been trained."""

import struct
from pathlib import Path

import numpy as np
import torch
from pydantic import ValidationError
from torch import Tensor, nn

from slimlab.core.errors import InputError
from slimlab.core.files import read_bytes
from slimlab.core.options import describe
from slimlab.importers.darknet_cfg import Cfg, read_cfg
from slimlab.models.blocks.convs import ConvBlock
from slimlab.models.detector import Detector
from slimlab.models.families.darknet import DarknetTranslation, node_name
from slimlab.models.spec import DARKNET, ModelCard

MAX_WEIGHTS_BYTES = 2**32


def from_darknet(path: Path, weights: Path | None) -> Detector:
    """The model that the cfg at `path` describes. Its classes are numbered."""
    cfg = read_cfg(path)
    torch.manual_seed(0)
    try:
        translation = DarknetTranslation(cfg.layers)
        card = {
            "spec": {"name": DARKNET, "graph": translation.graph()},
            "classes": [str(number) for number in range(cfg.class_count)],
            "image_size": cfg.image_size,
            "untrained": not weights,
        }
        model = Detector(ModelCard.model_validate(card))
    except ValueError as error:
        cause = describe(error) if isinstance(error, ValidationError) else error
        raise InputError(f"{path}: {cause}") from None

    if weights:
        tensors = _in_file_order(model, cfg, translation.predictions)
        sizes = [tensor.numel() for tensor in tensors]
        values = _read_weights(weights, sum(sizes), path)
        for tensor, own_values in zip(tensors, values.split(sizes), strict=True):
            tensor.data.copy_(own_values.view_as(tensor))
    return model.eval()


def _in_file_order(model: Detector, cfg: Cfg, predictions: list[int]) -> list[Tensor]:
    """The model's tensors, as a weights file lists their values."""
    tensors: list[Tensor] = []
    for index, layer in enumerate(cfg.layers):
        if layer.kind != "convolutional":
            continue
        if index in predictions:
            parts = [model.heads.get_submodule(str(predictions.index(index)))]
        else:
            parts = list(model.get_submodule(node_name(index)).children())
        # The file has one convolution where we may have several: first all their shifts, and so on.
        for same_role in zip(*map(_tensors_of, parts), strict=True):
            tensors += same_role
    return tensors


def _tensors_of(conv: nn.Module) -> list[Tensor]:
    """The shift, then with a batch norm its scale, mean and variance, then the kernel."""
    if isinstance(conv, ConvBlock):
        norm = conv.norm
        statistics = [norm.get_buffer("running_mean"), norm.get_buffer("running_var")]
        return [norm.bias, norm.weight, *statistics, conv.conv.weight]
    kernel, bias = conv.parameters()
    return [bias, kernel]


def _read_weights(path: Path, count: int, cfg: Path) -> Tensor:
    content = read_bytes(path, MAX_WEIGHTS_BYTES)
    major, minor = struct.unpack("<2i", content[:8].ljust(8, b"\0"))
    header_bytes = 20 if 10 * major + minor >= 2 else 16  # the count of images seen has 64 bits or 32
    needed_bytes = header_bytes + 4 * count
    if len(content) != needed_bytes:
        raise InputError(
            f"{path}: does not fit {cfg.name}, which needs {needed_bytes:,} bytes where it has "
            f"{len(content):,}; check classes and filters in the cfg"
        )
    values = np.frombuffer(content, "<f4", offset=header_bytes)
    if not np.isfinite(values).all():
        raise InputError(f"{path}: some of its weights are not finite numbers")
    return torch.tensor(values)
