"""YOLOv4-tiny, with two or three levels (Wang, Bochkovskiy and Liao 2021, Scaled-YOLOv4)."""

from slimlab.models.families.shared import finish_with_anchors, scaled, timm_backbone
from slimlab.models.graph.builder import IMAGE, FeatureMap, GraphBuilder
from slimlab.models.graph.graph import Graph
from slimlab.models.graph.nodes import ConvStyle
from slimlab.models.spec import ModelSpec

ANCHORS_WH = (10, 14), (23, 27), (37, 58), (81, 82), (135, 169), (344, 319)
THREE_LEVEL_ANCHORS_WH = (
    (12, 16),
    (19, 36),
    (40, 28),
    (36, 75),
    (76, 55),
    (72, 146),
    (142, 110),
    (192, 243),
    (459, 401),
)
SWAP_NECK_CHANNELS = 320  # the study's for MobileNet v2, kept for all so that only the backbone differs


def graph(spec: ModelSpec) -> Graph:
    """YOLOv4-tiny with the switches of `spec`."""
    builder = GraphBuilder(ConvStyle(repconv=spec.repconv))
    if spec.timm_backbone:
        taps = timm_backbone(builder, spec.timm_backbone)
        neck_channels = SWAP_NECK_CHANNELS
    else:
        taps = _backbone(builder, spec.width)
        neck_channels = taps[-1].channels

    levels = _neck(builder, taps, neck_channels)
    if spec.fine_level:
        levels.insert(0, _finest_level(builder, levels[0], taps[-3], neck_channels))
    anchors_wh = THREE_LEVEL_ANCHORS_WH if spec.fine_level else ANCHORS_WH
    return finish_with_anchors(builder, levels, anchors_wh, spec.box_loss or "ciou")


def _backbone(builder: GraphBuilder, width: float) -> list[FeatureMap]:
    """CSPDarknet53-tiny. Returns its maps at strides 4 to 32."""
    builder.stage = 0
    current = builder.conv("backbone.stem.0", IMAGE, scaled(32, width), kernel=3, stride=2)
    current = builder.conv("backbone.stem.1", current, scaled(64, width), kernel=3, stride=2)

    taps = []
    for index, full_channels in enumerate((64, 128, 256)):
        builder.stage = index + 1
        channels = scaled(full_channels, width)
        outputs = [(2 * channels, current.stride), (channels, current.stride)]
        joined, tap = builder.add(f"backbone.blocks.{index}", "tiny_csp", [current], outputs)
        taps.append(tap)
        current = builder.block("backbone.pool", "max_pool", joined, joined.channels, stride=2, kernel=2)

    builder.stage = 4
    taps.append(builder.conv("backbone.last", current, scaled(512, width), kernel=3))
    builder.stage = None
    return taps


def _neck(builder: GraphBuilder, taps: list[FeatureMap], channels: int) -> list[FeatureMap]:
    """One top-down step. Returns the levels at strides 16 and 32."""
    reduced = builder.conv("neck.reduce", taps[-1], channels // 2)
    lateral = builder.conv("neck.lateral", reduced, channels // 4)
    joined = builder.concat("neck.join", builder.upsample("neck.upsample", lateral), taps[-2])
    fine = builder.conv("neck.fine", joined, channels // 2, kernel=3)
    coarse = builder.conv("neck.coarse", reduced, channels, kernel=3)
    builder.build_later(lateral, fine)
    return [fine, coarse]


def _finest_level(builder: GraphBuilder, fine: FeatureMap, tap: FeatureMap, neck_channels: int) -> FeatureMap:
    """Another top-down step, to stride 8."""
    channels = max(8, neck_channels // 4)
    lateral = builder.conv("neck.finest_lateral", fine, max(8, neck_channels // 8))
    joined = builder.concat("neck.join", builder.upsample("neck.upsample", lateral), tap)
    mixed = builder.conv("neck.finest.0", joined, channels, kernel=3)
    return builder.conv("neck.finest.1", mixed, channels)
