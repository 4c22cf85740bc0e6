"""YOLO11 and YOLOv8 at each scale, and YOLO11 with YOLOv9's RepNCSPELAN in place of C3k2."""

from dataclasses import dataclass, replace
from functools import partial

from torch import nn

from slimlab.models.blocks.attention import attention_unit
from slimlab.models.blocks.backbones import STRIDES, Staged
from slimlab.models.blocks.basic import Convs
from slimlab.models.blocks.csp import Csp, Elan, PyramidPool, bottleneck
from slimlab.models.blocks.heads import DecoupledHeads
from slimlab.models.blocks.necks import PanNeck
from slimlab.models.coders.distances import BINS, DistanceCoder
from slimlab.models.families.parts import BuildOptions, Parts
from slimlab.models.losses.aligned import AlignedLoss

# The channels at strides 2 to 32, and the units of a block.
SCALES = {
    "yolo11n": ((16, 32, 64, 128, 256), 1),
    "yolo11s": ((32, 64, 128, 256, 512), 1),
    "yolo11m": ((64, 128, 256, 512, 512), 1),
    "yolo11l": ((64, 128, 256, 512, 512), 2),
    "yolo11x": ((96, 192, 384, 768, 768), 2),
    "yolov8n": ((16, 32, 64, 128, 256), 1),
    "yolov8s": ((32, 64, 128, 256, 512), 1),
    "yolov8m": ((48, 96, 192, 384, 576), 2),
    "yolov8l": ((64, 128, 256, 512, 512), 3),
    "yolov8x": ((80, 160, 320, 640, 640), 3),
}


@dataclass(frozen=True)
class _Blocks:
    name: str
    convs: Convs
    repncspelan: bool

    def __call__(self, in_channels: int, out_channels: int, level: int, in_backbone: bool) -> Elan:
        """`level` counts from stride 4."""
        convs, count, hidden = self.convs, SCALES[self.name][1], out_channels // 2
        if self.name.startswith("yolov8"):
            count *= 2 if in_backbone and level in (1, 2) else 1
            units: list[nn.Module] = [self._pair(hidden, hidden, in_backbone) for _ in range(count)]
            return Elan(in_channels, out_channels, hidden, units, convs)

        hidden //= 2 if in_backbone and level < 2 else 1
        half = hidden // 2
        if self.repncspelan:
            rep = replace(convs, repconv=True)
            chains = (
                [bottleneck(rep(half, half, 3), convs(half, half, 3)) for _ in range(count)] for _ in range(2)
            )
            units = [
                nn.Sequential(Csp.around(chain, hidden, convs), convs(hidden, hidden, 3)) for chain in chains
            ]
        elif self.name[-1] in "mlx" or level >= (2 if in_backbone else 3):
            units = [
                Csp.around([self._pair(half, half) for _ in range(2)], hidden, convs) for _ in range(count)
            ]
        else:
            units = [self._pair(hidden, half) for _ in range(count)]
        return Elan(in_channels, out_channels, hidden, units, convs)

    def _pair(self, channels: int, between: int, shortcut: bool = True) -> nn.Module:
        return bottleneck(self.convs(channels, between, 3), self.convs(between, channels, 3), shortcut)


def build(order: BuildOptions) -> Parts:
    spec, is_11 = order.spec, order.spec.family == "yolo11"
    convs = Convs(spec.width, partial(nn.SiLU, inplace=True), 1e-3)
    channels = [*map(convs.channels, SCALES[spec.name][0])]
    backbone = order.backbone(
        lambda: _backbone(_Blocks(spec.name, convs, spec.repncspelan != "none"), channels, spec.linear_sppf)
    )
    blocks = _Blocks(spec.name, convs, spec.repncspelan == "all")
    neck = PanNeck(
        backbone.channels, channels[2:], convs, lambda a, b, level, _: blocks(a, b, level + 1, False)
    )
    heads = DecoupledHeads(neck.channels, order.class_count, BINS, convs, separable=is_11)
    return Parts(backbone, neck, heads, DistanceCoder(STRIDES[1:]), AlignedLoss(spec.box_loss or "ciou"))


def _backbone(blocks: _Blocks, channels: list[int], linear_sppf: bool) -> Staged:
    convs, is_11, deep = blocks.convs, blocks.name.startswith("yolo11"), channels[-1]
    outputs = [*channels[2:4], *channels[3:]] if is_11 else channels[1:]
    stages = [
        nn.Sequential(convs(before, width, 3, 2), blocks(width, after, level, True))
        for level, (before, width, after) in enumerate(
            zip([channels[0], *outputs], channels[1:], outputs, strict=False)
        )
    ]
    stages[-1].append(PyramidPool(deep, convs, linear_sppf))
    if is_11:
        units = [attention_unit(deep // 2, convs) for _ in range(SCALES[blocks.name][1])]
        stages[-1].append(Csp.around(units, deep, convs))
    return Staged(convs(3, channels[0], 3, 2), stages, outputs)
