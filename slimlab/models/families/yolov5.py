"""YOLOv5s as of its third release, and the changes that Yang et al. made to it for apple flowers."""

from dataclasses import replace
from functools import partial

from torch import nn

from slimlab.models.blocks.attention import CoordinateAttention
from slimlab.models.blocks.backbones import STRIDES, Staged
from slimlab.models.blocks.basic import Convs, leaky_relu
from slimlab.models.blocks.csp import Csp, PyramidPool, SpConvBottleneck, bottleneck
from slimlab.models.blocks.necks import PanNeck
from slimlab.models.coders.anchors import AnchorCoder
from slimlab.models.families.parts import BuildOptions, Parts, anchored
from slimlab.models.spec import ModelSpec

WIDTHS = 64, 128, 256, 512
ANCHORS_WH = [
    *((5, 6), (8, 14), (15, 11)),
    *((10, 13), (16, 30), (33, 23)),
    *((30, 61), (62, 45), (59, 119)),
    *((116, 90), (156, 198), (373, 326)),
]


def build(order: BuildOptions) -> Parts:
    spec = order.spec
    convs, levels = Convs(spec.width, partial(nn.Hardswish, inplace=True), 1e-3), 3 + spec.fine_level

    def block(in_channels: int, out_channels: int, _: int, going_up: bool) -> nn.Module:
        half = out_channels // 2
        unit = SpConvBottleneck(half, convs) if spec.spconv and going_up else _unit(half, convs, False)
        return _bottleneck_csp(in_channels, out_channels, [unit], convs, bcsp1=False)

    backbone, widths = (
        order.backbone(lambda: _backbone(spec, convs)),
        [*map(convs.channels, WIDTHS[-levels:])],
    )
    neck = PanNeck(backbone.channels, widths, convs, block, reduce=True, early=spec.early_pan)
    coder = AnchorCoder(STRIDES[-levels:], ANCHORS_WH[-3 * levels :])
    return anchored(order, backbone, neck, widths, coder, "giou")


def _backbone(spec: ModelSpec, convs: Convs) -> Staged:
    channels, stages = [*map(convs.channels, (32, *WIDTHS))], []
    repeats = (1, 2, 2, 1) if spec.bcsp1 else (1, 3, 3, 1)
    for index, count in enumerate(repeats):
        width, is_last = channels[index + 1], index == len(repeats) - 1
        layers = [convs(channels[index], width, 3, 2)]
        if is_last:
            layers.append(PyramidPool(width, convs))
            layers += [CoordinateAttention(width, convs)] if spec.coordinate_attention else []
        units = [_unit(width // 2, convs, not is_last) for _ in range(count)]
        stages.append(nn.Sequential(*layers, _bottleneck_csp(width, width, units, convs, spec.bcsp1)))
    # Focus, a 3x3 on the four interleaved quarters of the image, is a 6x6 at stride 2.
    return Staged(convs(3, channels[0], 6, 2), stages, channels[1:])


def _unit(channels: int, convs: Convs, shortcut: bool) -> nn.Module:
    return bottleneck(convs(channels, channels), convs(channels, channels, 3), shortcut)


def _bottleneck_csp(
    in_channels: int, out_channels: int, units: list[nn.Module], convs: Convs, bcsp1: bool
) -> Csp:
    """The batch norm that both paths share is one for each, which computes the same."""
    half, leaky = out_channels // 2, replace(convs, act=leaky_relu)
    main = [convs(in_channels, half), *units, leaky(half, half)]
    if bcsp1:
        return Csp(main, nn.Identity(), convs(half + in_channels, out_channels))
    return Csp(main, leaky(in_channels, half), convs(2 * half, out_channels))
