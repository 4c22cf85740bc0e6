"""MobileNets and ResNets from timm, with their ImageNet weights if asked."""

from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from torch import Tensor, nn

from slimlab.core.errors import InputError
from slimlab.models.blocks.backbones import Backbone, Staged
from slimlab.models.weights import TIMM_NAMES

# A MobileNet's stages that end at strides 4, 8, 16 and 32.
_TAPS = {"mobilenet_v1": (1, 2, 3, 4), "mobilenet_v2": (1, 2, 4, 6), "mobilenet_v3": (1, 2, 4, 5)}


class MobileNet(Backbone):
    def __init__(self, net: Any, taps: tuple[int, ...]) -> None:
        super().__init__()
        self.to_middle = nn.Sequential(net.conv_stem, net.bn1, *net.blocks[: taps[2] + 1])
        self.to_last = nn.Sequential(*net.blocks[taps[2] + 1 : taps[3] + 1])
        self.ends = [2, *(tap + 3 for tap in taps)]
        _separate_activations(self)
        self.channels = tuple(map(_out_channels, self.parts()[1:]))

    def forward(self, images: Tensor) -> list[Tensor]:
        maps = [images]
        for layer in (*self.to_middle, *self.to_last):
            maps.append(layer(maps[-1]))
        return [maps[end] for end in self.ends[1:]]

    def parts(self) -> list[nn.Module]:
        layers = [*self.to_middle, *self.to_last]
        return [nn.Sequential(*layers[a:b]) for a, b in zip([0, *self.ends], self.ends, strict=False)]


def timm_backbone(name: str, pretrained: bool | str) -> Backbone:
    """`pretrained` is true for the model hub, or a file of timm's weights."""
    net, taps = _create(TIMM_NAMES[name], pretrained), _TAPS.get(name)
    if pretrained:
        # The weights expect standardised images and get 0..1. The stem absorbs the difference.
        stem = net.conv_stem if taps else net.conv1
        mean, std = (stem.weight.new_tensor(net.pretrained_cfg[key]) for key in ("mean", "std"))
        stem.weight.data /= std[:, None, None]
        net.bn1.running_mean += stem.weight.data.sum((2, 3)) @ mean
    if taps:
        return MobileNet(net, taps)
    stages = net.layer1, net.layer2, net.layer3, net.layer4
    return Staged(
        nn.Sequential(net.conv1, net.bn1, net.act1, net.maxpool), stages, [*map(_out_channels, stages)]
    )


def _create(name: str, pretrained: bool | str) -> Any:
    import timm

    source = (
        {"checkpoint_path": Path(pretrained)} if isinstance(pretrained, str) else {"pretrained": pretrained}
    )
    try:
        return timm.create_model(name, **source)
    except (OSError, RuntimeError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(f"model.pretrained: could not load the weights of timm/{name}: {cause}") from None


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
