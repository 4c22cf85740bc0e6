"""YOLO11 and YOLOv8 at each scale, and YOLO11 with YOLOv9's RepNCSPELAN in place of C3k2."""

from typing import Any, NamedTuple

from slimlab.models.families.shared import pan_neck, scaled, timm_backbone
from slimlab.models.graph.builder import IMAGE, FeatureMap, GraphBuilder, part
from slimlab.models.graph.graph import Graph
from slimlab.models.graph.nodes import ConvStyle
from slimlab.models.spec import ModelSpec

STYLE = ConvStyle(activation="swish", norm_eps=1e-3)
BOX_TOWER_CHANNELS = 64  # at least; one for each bin of each side
ATTENTION_HEAD_CHANNELS = 64


class Scale(NamedTuple):
    channels: tuple[int, ...]  # at strides 2 to 32
    repeats: int  # of the units in a block


SCALES = {
    "yolo11n": Scale((16, 32, 64, 128, 256), 1),
    "yolo11s": Scale((32, 64, 128, 256, 512), 1),
    "yolo11m": Scale((64, 128, 256, 512, 512), 1),
    "yolo11l": Scale((64, 128, 256, 512, 512), 2),
    "yolo11x": Scale((96, 192, 384, 768, 768), 2),
    "yolov8n": Scale((16, 32, 64, 128, 256), 1),
    "yolov8s": Scale((32, 64, 128, 256, 512), 1),
    "yolov8m": Scale((48, 96, 192, 384, 576), 2),
    "yolov8l": Scale((64, 128, 256, 512, 512), 3),
    "yolov8x": Scale((80, 160, 320, 640, 640), 3),
}
_LARGE_YOLO11 = ("yolo11m", "yolo11l", "yolo11x")


def graph(spec: ModelSpec) -> Graph:
    """YOLO11 or YOLOv8 with the switches of `spec`."""
    builder = GraphBuilder(STYLE)
    widths = [scaled(channels, spec.width) for channels in SCALES[spec.name].channels]
    if spec.timm_backbone:
        taps = timm_backbone(builder, spec.timm_backbone)
    else:
        taps = _backbone(builder, spec, widths)

    def neck_block(name: str, source: FeatureMap, channels: int, _going_up: bool) -> FeatureMap:
        return _elan(builder, spec, name, source, channels, in_backbone=False)

    levels = pan_neck(builder, taps, widths[2:], neck_block)
    box_channels = max(levels[0].channels // 4, scaled(BOX_TOWER_CHANNELS, spec.width))
    return builder.finish(
        levels,
        head=part("decoupled", box_channels=box_channels, separable=spec.family == "yolo11"),
        coder=part("distance"),
        loss=part("aligned", box_loss=spec.box_loss or "ciou"),
    )


def _backbone(builder: GraphBuilder, spec: ModelSpec, widths: list[int]) -> list[FeatureMap]:
    """Returns the maps at strides 4 to 32."""
    is_yolo11 = spec.family == "yolo11"
    # YOLO11's first two blocks already widen to the next stride's channels.
    block_widths = [widths[2], widths[3], widths[3], widths[4]] if is_yolo11 else widths[1:]

    builder.stage = 0
    stem = builder.conv("backbone.stem", IMAGE, widths[0], kernel=3, stride=2)
    maps = [stem]
    for index, block_width in enumerate(block_widths):
        builder.stage = index + 1
        prefix = f"backbone.stages.{index}"
        downsampled = builder.conv(f"{prefix}.0", maps[-1], widths[index + 1], kernel=3, stride=2)
        maps.append(_elan(builder, spec, f"{prefix}.1", downsampled, block_width, in_backbone=True))

    deep = widths[-1]
    top = builder.block("backbone.stages.3.2", "pyramid_pool", maps[-1], deep, linear_entry=spec.linear_sppf)
    if is_yolo11:
        heads = max(1, deep // 2 // ATTENTION_HEAD_CHANNELS)
        repeats = SCALES[spec.name].repeats
        top = builder.block("backbone.stages.3.3", "attention_csp", top, deep, heads=heads, repeats=repeats)
    builder.stage = None
    builder.build_later(stem)
    return [*maps[1:-1], top]


def _elan(
    builder: GraphBuilder, spec: ModelSpec, name: str, source: FeatureMap, channels: int, in_backbone: bool
) -> FeatureMap:
    choose_units = _yolo11_units if spec.family == "yolo11" else _yolov8_units
    return builder.block(
        name, "elan", source, channels, **choose_units(spec, channels, source.stride, in_backbone)
    )


def _yolov8_units(spec: ModelSpec, channels: int, stride: int, in_backbone: bool) -> dict[str, Any]:
    """The arguments that make C2f."""
    repeats = SCALES[spec.name].repeats
    if in_backbone and stride in (8, 16):
        repeats *= 2
    hidden = channels // 2
    return {
        "hidden": hidden,
        "unit": "bottleneck",
        "repeats": repeats,
        "shortcut": in_backbone,
        "waist": hidden,
    }


def _yolo11_units(spec: ModelSpec, channels: int, stride: int, in_backbone: bool) -> dict[str, Any]:
    """The arguments that make C3k2, or RepNCSPELAN."""
    repeats = SCALES[spec.name].repeats
    is_early = in_backbone and stride < 16
    hidden = channels // 4 if is_early else channels // 2

    if spec.repncspelan == "all" or (spec.repncspelan == "backbone" and in_backbone):
        return {"hidden": hidden, "unit": "rep_csp", "repeats": 2, "unit_depth": repeats}
    first_csp_stride = 16 if in_backbone else 32
    if spec.name in _LARGE_YOLO11 or stride >= first_csp_stride:
        return {"hidden": hidden, "unit": "csp", "repeats": repeats, "unit_depth": 2}
    return {
        "hidden": hidden,
        "unit": "bottleneck",
        "repeats": repeats,
        "shortcut": True,
        "waist": hidden // 2,
    }
