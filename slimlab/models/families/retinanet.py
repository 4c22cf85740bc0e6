"""RetinaNet (Lin et al. 2017)."""

from slimlab.models.families.shared import scaled, timm_backbone
from slimlab.models.graph.builder import FeatureMap, GraphBuilder, part
from slimlab.models.graph.graph import Graph
from slimlab.models.graph.nodes import UNNORMALISED_RATE_SHARE, ConvStyle
from slimlab.models.spec import ModelSpec


def graph(spec: ModelSpec) -> Graph:
    """RetinaNet with the switches of `spec`."""
    assert spec.timm_backbone
    builder = GraphBuilder(ConvStyle())
    taps = timm_backbone(builder, spec.timm_backbone)
    levels = _feature_pyramid(builder, taps[-3:], scaled(256, spec.width))
    ghm_bins = spec.ghm_bins if spec.class_loss == "ghm" else None
    loss = part("retina", ghm_bins=ghm_bins, ghm_boxes=spec.box_loss == "ghm")
    return builder.finish(levels, head=part("shared_towers"), coder=part("delta"), loss=loss)


def _feature_pyramid(builder: GraphBuilder, taps: list[FeatureMap], channels: int) -> list[FeatureMap]:
    """P3 to P7, without batch norms."""
    builder.style = ConvStyle(activation="relu")
    builder.rate_share = UNNORMALISED_RATE_SHARE

    def conv(name: str, source: FeatureMap, kernel: int, stride: int = 1) -> FeatureMap:
        return builder.block(name, "bare_conv", source, channels, stride, kernel=kernel)

    sums = [conv(f"neck.laterals.{level}", tap, kernel=1) for level, tap in enumerate(taps)]
    for level in (1, 0):
        upsampled = builder.upsample("neck.upsample", sums[level + 1])
        sums[level] = builder.sum("neck.sum", sums[level], upsampled)

    p6 = conv("neck.p6", taps[-1], kernel=3, stride=2)
    smoothed = [conv(f"neck.smooth.{level}", total, kernel=3) for level, total in enumerate(sums)]
    builder.build_later(p6)
    activated = builder.block("neck.p7.0", "activation", p6, channels)
    p7 = conv("neck.p7.1", activated, kernel=3, stride=2)
    return [*smoothed, p6, p7]
