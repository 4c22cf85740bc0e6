"""MobileNets and ResNets from timm, with their ImageNet weights if asked."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from torch import Tensor, nn

from slimlab.core.errors import InputError, suggest
from slimlab.models.blocks.convs import swap_in_relu
from slimlab.models.blocks.slot import Slot
from slimlab.models.graph.nodes import IMAGE_SHAPE
from slimlab.models.timm_models import TAP_STRIDES, TIMM_MODELS

_STEM_LAYERS = 2  # a MobileNet's first convolution and its batch norm


class Backbone(nn.Module):
    """Images in, and a map for each stride from 4 upward out."""

    def parts(self) -> list[nn.Module]:
        """The stem, then a stage for each stride. Training can freeze the first few."""
        raise NotImplementedError


class Staged(Backbone):
    def __init__(self, stem: nn.Module, stages: Sequence[nn.Module]) -> None:
        super().__init__()
        self.stem = stem
        self.stages = nn.ModuleList(stages)

    def forward(self, images: Tensor) -> list[Tensor]:
        maps = [self.stem(images)]
        for stage in self.stages:
            maps.append(stage(maps[-1]))
        return maps[1:]

    def parts(self) -> list[nn.Module]:
        return [self.stem, *self.stages]


class MobileNet(Backbone):
    def __init__(self, net: Any, tapped_stages: tuple[int, ...]) -> None:
        super().__init__()
        stage_counts = [stage + 1 for stage in tapped_stages]
        middle, last = stage_counts[-2:]
        self.to_middle = nn.Sequential(net.conv_stem, net.bn1, *net.blocks[:middle])
        self.to_last = nn.Sequential(*net.blocks[middle:last])
        self.part_ends = [_STEM_LAYERS + count for count in (0, *stage_counts)]
        _separate_activations(self)

    def forward(self, images: Tensor) -> list[Tensor]:
        maps = [images]
        for layer in (*self.to_middle, *self.to_last):
            maps.append(layer(maps[-1]))
        return [maps[end] for end in self.part_ends[1:]]

    def parts(self) -> list[nn.Module]:
        layers = [*self.to_middle, *self.to_last]
        return [nn.Sequential(*layers[start:end]) for start, end in pairwise([0, *self.part_ends])]


def timm(slot: Slot, model: str) -> nn.Module:
    """A backbone of `TIMM_MODELS`. It keeps its own activations, unless the style is ReLU."""
    if model not in TIMM_MODELS:
        raise ValueError(f"unknown backbone '{model}'; {suggest(model, TIMM_MODELS)}")
    channels = TIMM_MODELS[model].channels
    declared = [(shape.channels, shape.stride) for shape in slot.outputs]
    if slot.inputs != [IMAGE_SHAPE] or declared != list(zip(channels, TAP_STRIDES, strict=True)):
        raise ValueError(f"{model} reads the image, and gives {channels} channels at strides {TAP_STRIDES}")
    backbone = timm_backbone(model, slot.timm_weights)
    if slot.convs.style.activation == "relu":
        swap_in_relu(backbone)
    return backbone


def timm_backbone(name: str, pretrained: bool | str) -> Backbone:
    """`pretrained` is true for the model hub, or a file of timm's weights."""
    model = TIMM_MODELS[name]
    net = _create(model.hub_name, pretrained)
    is_mobilenet = bool(model.tapped_stages)
    if pretrained:
        _absorb_standardisation(net, net.conv_stem if is_mobilenet else net.conv1)
    if is_mobilenet:
        return MobileNet(net, model.tapped_stages)
    stem = nn.Sequential(net.conv1, net.bn1, net.act1, net.maxpool)
    return Staged(stem, [net.layer1, net.layer2, net.layer3, net.layer4])


def _create(hub_name: str, pretrained: bool | str) -> Any:
    from timm import create_model

    try:
        if isinstance(pretrained, str):
            return create_model(hub_name, checkpoint_path=Path(pretrained))
        return create_model(hub_name, pretrained=pretrained)
    except (OSError, RuntimeError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            f"model.pretrained: could not load the weights of timm/{hub_name}: {cause}"
        ) from None


def _absorb_standardisation(net: Any, first_conv: nn.Conv2d) -> None:
    """The weights expect standardised images and get 0..1. The stem makes up the difference."""
    kernel = first_conv.weight.data
    mean = kernel.new_tensor(net.pretrained_cfg["mean"])
    std = kernel.new_tensor(net.pretrained_cfg["std"])
    kernel /= std[:, None, None]
    net.bn1.running_mean += kernel.sum((2, 3)) @ mean


def _separate_activations(module: nn.Module) -> None:
    """timm joins batch norm and activation in one layer. Pruning and fusion need plain batch norms."""
    for name, child in module.named_children():
        if isinstance(child, nn.BatchNorm2d):
            norm = nn.BatchNorm2d(child.num_features, child.eps)
            norm.load_state_dict(child.state_dict())
            setattr(module, name, nn.Sequential(norm, child.get_submodule("act")))
        else:
            _separate_activations(child)
