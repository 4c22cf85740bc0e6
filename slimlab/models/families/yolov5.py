"""YOLOv5s as of its third release, and the changes that Yang et al. made to it for apple flowers."""

from slimlab.models.families.shared import finish_with_anchors, pan_neck, scaled, timm_backbone
from slimlab.models.graph.builder import IMAGE, FeatureMap, GraphBuilder
from slimlab.models.graph.graph import Graph
from slimlab.models.graph.nodes import ConvStyle
from slimlab.models.spec import ModelSpec

WIDTHS = 64, 128, 256, 512  # at strides 4 to 32
ANCHORS_WH = [
    *((5, 6), (8, 14), (15, 11)),
    *((10, 13), (16, 30), (33, 23)),
    *((30, 61), (62, 45), (59, 119)),
    *((116, 90), (156, 198), (373, 326)),
]


def graph(spec: ModelSpec) -> Graph:
    """YOLOv5s with the switches of `spec`."""
    builder = GraphBuilder(ConvStyle(activation="hard_swish", norm_eps=1e-3))
    taps = timm_backbone(builder, spec.timm_backbone) if spec.timm_backbone else _backbone(builder, spec)

    def neck_block(name: str, source: FeatureMap, channels: int, going_up: bool) -> FeatureMap:
        unit = "spconv" if spec.spconv and going_up else "plain"
        return builder.block(name, "bottleneck_csp", source, channels, unit=unit)

    level_count = 4 if spec.fine_level else 3
    widths = [scaled(channels, spec.width) for channels in WIDTHS[-level_count:]]
    levels = pan_neck(builder, taps, widths, neck_block, reduce=True, early=spec.early_pan)
    return finish_with_anchors(builder, levels, ANCHORS_WH[-3 * level_count :], spec.box_loss or "giou")


def _backbone(builder: GraphBuilder, spec: ModelSpec) -> list[FeatureMap]:
    """Returns the maps at strides 4 to 32."""
    builder.stage = 0
    # Focus, a 3x3 on the four interleaved quarters of the image, is a 6x6 at stride 2.
    stem = builder.conv("backbone.stem", IMAGE, scaled(32, spec.width), kernel=6, stride=2)
    maps = [stem]
    for index in range(len(WIDTHS)):
        builder.stage = index + 1
        maps.append(_stage(builder, maps[-1], index, spec))
    builder.stage = None
    builder.build_later(stem)
    return maps[1:]


def _stage(builder: GraphBuilder, source: FeatureMap, index: int, spec: ModelSpec) -> FeatureMap:
    prefix = f"backbone.stages.{index}"
    channels = scaled(WIDTHS[index], spec.width)
    is_last = index == len(WIDTHS) - 1

    current = builder.conv(f"{prefix}.0", source, channels, kernel=3, stride=2)
    between = []
    if is_last:
        between = ["pyramid_pool", "coordinate_attention"] if spec.coordinate_attention else ["pyramid_pool"]
    for place, kind in enumerate(between, start=1):
        current = builder.block(f"{prefix}.{place}", kind, current, channels)

    repeats = (1, 2, 2, 1) if spec.bcsp1 else (1, 3, 3, 1)
    return builder.block(
        f"{prefix}.{len(between) + 1}",
        "bottleneck_csp",
        current,
        channels,
        unit="plain" if is_last else "residual",
        repeats=repeats[index],
        bare_bypass=spec.bcsp1,
    )
