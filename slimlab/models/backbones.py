"""Backbones: images in, the stride-16 and stride-32 maps out."""

from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from torch import Tensor, nn

from slimlab.core.errors import InputError
from slimlab.models.blocks import Convs, TinyCspBlock
from slimlab.models.spec import ModelSpec

# timm's name, and the stages that give the stride-16 and the stride-32 map.
_MOBILENETS = {
    "mobilenet_v1": ("mobilenetv1_100.ra4_e3600_r224_in1k", 3, 4),
    "mobilenet_v2": ("mobilenetv2_100.ra_in1k", 4, 6),
    "mobilenet_v3": ("mobilenetv3_large_100.ra_in1k", 4, 5),
}


class Backbone(nn.Module):
    strides = (16, 32)
    channels: tuple[int, int]
    neck_channels: int  # of the widest layer of the neck that suits it


class CspTiny(Backbone):
    """CSPDarknet53-tiny (Wang, Bochkovskiy and Liao 2021, Scaled-YOLOv4)."""

    def __init__(self, convs: Convs) -> None:
        super().__init__()
        stem, small, medium, large, deep = map(convs.channels, (32, 64, 128, 256, 512))
        self.stem = nn.Sequential(convs(3, stem, 3, 2), convs(stem, small, 3, 2))
        widths = (small, small), (2 * small, medium), (2 * medium, large)
        self.blocks = nn.ModuleList(TinyCspBlock(*pair, convs) for pair in widths)
        self.pool = nn.MaxPool2d(2)
        self.last = convs(2 * large, deep, 3)
        self.channels, self.neck_channels = (large, deep), deep

    def forward(self, images: Tensor) -> list[Tensor]:
        x = self.stem(images)
        for block in self.blocks:
            x, tap = block(x)
            x = self.pool(x)
        return [tap, self.last(x)]


class MobileNet(Backbone):
    neck_channels = 320  # the study's for v2, kept for all three so that only the backbone differs

    def __init__(self, spec: ModelSpec, load_pretrained: bool) -> None:
        super().__init__()
        name, middle, last = _MOBILENETS[spec.backbone]
        net = _timm_model(name, spec.pretrained if load_pretrained else False)
        self.to_middle = nn.Sequential(net.conv_stem, net.bn1, *net.blocks[: middle + 1])
        self.to_last = nn.Sequential(*net.blocks[middle + 1 : last + 1])
        _separate_activations(self)
        self.channels = _out_channels(self.to_middle), _out_channels(self.to_last)

    def forward(self, images: Tensor) -> list[Tensor]:
        middle = self.to_middle(images)
        return [middle, self.to_last(middle)]


def build_backbone(spec: ModelSpec, convs: Convs, load_pretrained: bool) -> Backbone:
    return CspTiny(convs) if spec.backbone == "csp_tiny" else MobileNet(spec, load_pretrained)


def _timm_model(name: str, pretrained: bool | str) -> Any:
    import timm

    if not pretrained:
        return timm.create_model(name)
    source = {"pretrained": True} if pretrained is True else {"checkpoint_path": Path(pretrained)}
    try:
        net = timm.create_model(name, **source)
    except (OSError, RuntimeError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(f"model.pretrained: could not load the weights of timm/{name}: {cause}") from None
    # The weights expect standardised images and get 0..1. The stem absorbs the difference.
    mean, std = (net.conv_stem.weight.new_tensor(net.pretrained_cfg[key]) for key in ("mean", "std"))
    net.conv_stem.weight.data /= std[:, None, None]
    net.bn1.running_mean += net.conv_stem.weight.data.sum((2, 3)) @ mean
    return net


def _separate_activations(module: nn.Module) -> None:
    """timm joins batch norm and activation in one layer. Pruning and fusion need plain batch norms."""
    for name, child in module.named_children():
        if isinstance(child, nn.BatchNorm2d):
            norm = nn.BatchNorm2d(child.num_features, child.eps)
            norm.load_state_dict(child.state_dict())
            setattr(module, name, nn.Sequential(norm, child.get_submodule("act")))
        else:
            _separate_activations(child)


def _out_channels(stage: nn.Module) -> int:
    return [layer for layer in stage.modules() if isinstance(layer, nn.BatchNorm2d)][-1].num_features
