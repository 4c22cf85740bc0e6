"""The tables of heads, box coders and losses that a graph can name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field
from torch import nn

from slimlab.models.blocks.convs import Convs
from slimlab.models.blocks.heads import AnchorHeads, DecoupledHeads, Heads, SharedTowers
from slimlab.models.coders.anchors import AnchorCoder, DarknetCoder, DeltaCoder
from slimlab.models.coders.base import Coder
from slimlab.models.coders.distances import BINS, DistanceCoder
from slimlab.models.graph.graph import Graph
from slimlab.models.graph.nodes import Channels, Part, Positive
from slimlab.models.kinds import blaming, call_checked, look_up
from slimlab.models.losses.aligned import AlignedLoss
from slimlab.models.losses.objectness import ObjectnessLoss
from slimlab.models.losses.retina import RetinaLoss

AnchorSizes = list[tuple[Positive, Positive]]
BoxLoss = Literal["ciou", "giou"]
Count = Annotated[int, Field(ge=1, le=1000)]


@dataclass(frozen=True)
class Levels:
    """What a head, a coder and a loss are told about the maps that predictions are made from."""

    channels: list[int]
    strides: list[int]
    class_count: int
    convs: Convs


def _anchor_head(levels: Levels, anchors: Count) -> Heads:
    return AnchorHeads(levels.channels, levels.class_count, anchors)


def _decoupled_head(levels: Levels, box_channels: Channels, separable: bool = False) -> Heads:
    return DecoupledHeads(levels.channels, levels.class_count, BINS, box_channels, levels.convs, separable)


def _shared_towers(levels: Levels) -> Heads:
    if len(set(levels.channels)) > 1:
        raise ValueError("all its levels must have the same number of channels")
    return SharedTowers(levels.channels[0], levels.class_count, DeltaCoder.per_cell)


def _anchor_coder(levels: Levels, anchors_wh: AnchorSizes) -> Coder:
    return AnchorCoder(levels.strides, anchors_wh)


def _darknet_coder(levels: Levels, anchors_wh: AnchorSizes, scales_x_y: list[Positive]) -> Coder:
    return DarknetCoder(levels.strides, anchors_wh, scales_x_y)


def _delta_coder(levels: Levels) -> Coder:
    return DeltaCoder(levels.strides)


def _distance_coder(levels: Levels) -> Coder:
    return DistanceCoder(levels.strides)


def _objectness_loss(_levels: Levels, box_loss: BoxLoss) -> nn.Module:
    return ObjectnessLoss(box_loss)


def _aligned_loss(_levels: Levels, box_loss: BoxLoss) -> nn.Module:
    return AlignedLoss(box_loss)


def _retina_loss(_levels: Levels, ghm_bins: Count | None = None, ghm_boxes: bool = False) -> nn.Module:
    return RetinaLoss(ghm_bins, ghm_boxes)


class PartKind(NamedTuple):
    build: Callable[..., Any]  # takes `Levels` and the part's arguments, which its annotations validate
    layout: str  # of the raw maps; a head, a coder and a loss fit together if they have the same


HEADS = {
    "anchor": PartKind(_anchor_head, layout="objectness"),
    "decoupled": PartKind(_decoupled_head, layout="distances"),
    "shared_towers": PartKind(_shared_towers, layout="deltas"),
}
CODERS = {
    "anchor": PartKind(_anchor_coder, layout="objectness"),
    "darknet": PartKind(_darknet_coder, layout="objectness"),
    "distance": PartKind(_distance_coder, layout="distances"),
    "delta": PartKind(_delta_coder, layout="deltas"),
}
LOSSES = {
    "objectness": PartKind(_objectness_loss, layout="objectness"),
    "aligned": PartKind(_aligned_loss, layout="distances"),
    "retina": PartKind(_retina_loss, layout="deltas"),
}


def build_prediction(graph: Graph, class_count: int) -> tuple[Heads, Coder, nn.Module]:
    """The graph's head, coder and loss. Raises `ValueError` if they are wrong or do not fit together."""
    shapes = graph.shapes()
    levels = Levels(
        channels=[shapes[source].channels for source in graph.head.sources],
        strides=[shapes[source].stride for source in graph.head.sources],
        class_count=class_count,
        convs=Convs(graph.head.style),
    )

    def build(role: str, table: Mapping[str, PartKind], part: Part) -> Any:
        with blaming(role):
            kind = look_up(table, part.kind)
            if kind.layout != HEADS[graph.head.kind].layout:
                raise ValueError(f"'{part.kind}' does not fit the head '{graph.head.kind}'")
            return call_checked(kind.build, levels, part.arguments)

    heads = build("head", HEADS, graph.head)
    coder = build("coder", CODERS, graph.coder)
    if coder.per_cell != heads.anchors:
        raise ValueError(f"the coder has {coder.per_cell} anchors in a cell, but the head {heads.anchors}")
    return heads, coder, build("loss", LOSSES, graph.loss)
