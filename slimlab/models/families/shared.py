"""What several families have in common."""

from collections.abc import Callable, Sequence

from slimlab.models.graph.builder import IMAGE, FeatureMap, GraphBuilder, part
from slimlab.models.graph.graph import Graph
from slimlab.models.timm_models import TAP_STRIDES, TIMM_MODELS

# Adds a neck's block. It takes the node's name, its source, its channels and whether it is on the way up.
NeckBlock = Callable[[str, FeatureMap, int, bool], FeatureMap]


def scaled(channels: int, width: float) -> int:
    """`channels` times `width` as a multiple of 16, so that both halves of a split are multiples of 8."""
    return max(16, round(channels * width / 16) * 16)


def timm_backbone(builder: GraphBuilder, name: str) -> list[FeatureMap]:
    """Adds a backbone from timm as one node, and returns its maps at strides 4 to 32."""
    outputs = list(zip(TIMM_MODELS[name].channels, TAP_STRIDES, strict=True))
    return builder.add("backbone", "timm", [IMAGE], outputs, model=name)


def pan_neck(
    builder: GraphBuilder,
    taps: Sequence[FeatureMap],
    widths: Sequence[int],
    block: NeckBlock,
    reduce: bool = False,
    early: bool = False,
) -> list[FeatureMap]:
    """Adds a path down the levels and one back up (Liu et al. 2018, PANet).

    Args:
        taps: The backbone's maps, from fine to coarse. The last are used, one for each width.
        widths: The channels of the levels, from fine to coarse.
        reduce: Whether a 1x1 narrows each map before it goes down.
        early: Whether the way up joins the backbone's maps, in place of those of the way down.
    """
    taps = taps[-len(widths) :]
    current = taps[-1]
    skips = []
    for step, level in enumerate(reversed(range(len(widths) - 1))):
        if reduce:
            current = builder.conv(f"neck.laterals.{step}", current, widths[level])
        skips.append(taps[level + 1] if early else current)
        joined = builder.concat("neck.join", builder.upsample("neck.upsample", current), taps[level])
        current = block(f"neck.top_down.{step}", joined, widths[level], False)

    levels = [current]
    for step, width in enumerate(widths[1:]):
        finer = levels[-1]
        downsampled = builder.conv(f"neck.downsamples.{step}", finer, finer.channels, kernel=3, stride=2)
        joined = builder.concat("neck.join", downsampled, skips.pop())
        levels.append(block(f"neck.bottom_up.{step}", joined, width, True))
    builder.build_later(*levels[1:])
    return levels


def finish_with_anchors(
    builder: GraphBuilder, levels: Sequence[FeatureMap], anchors_wh: Sequence[Sequence[float]], box_loss: str
) -> Graph:
    """Ends a graph with YOLO's head, coder and loss. The levels take equal shares of the anchors."""
    return builder.finish(
        levels,
        head=part("anchor", anchors=len(anchors_wh) // len(levels)),
        coder=part("anchor", anchors_wh=[list(anchor) for anchor in anchors_wh]),
        loss=part("objectness", box_loss=box_loss),
    )
