"""The table of blocks that a graph's nodes can name."""

from collections.abc import Callable
from dataclasses import dataclass

from torch import nn

from slimlab.models.blocks import attention, basic, csp, elan, timm_backbones
from slimlab.models.blocks.slot import Slot
from slimlab.models.graph.nodes import Node
from slimlab.models.kinds import call_checked, look_up


@dataclass(frozen=True)
class BlockKind:
    """A block, and the shapes that it can have. The usual one turns one map into another of the same stride.

    Attributes:
        build: Takes a `Slot` and the node's arguments, which its annotations validate.
    """

    build: Callable[..., nn.Module]
    joins: bool = False  # it reads any number of maps
    resamples: bool = False  # it can change the stride
    keeps_channels: bool = False
    output_count: int = 1


BLOCKS = {
    "conv": BlockKind(basic.conv, resamples=True),
    "bare_conv": BlockKind(basic.bare_conv, resamples=True),
    "activation": BlockKind(basic.activation, keeps_channels=True),
    "max_pool": BlockKind(basic.max_pool, resamples=True, keeps_channels=True),
    "upsample": BlockKind(basic.upsample, resamples=True, keeps_channels=True),
    "concat": BlockKind(basic.concat, joins=True),
    "sum": BlockKind(basic.add_up, joins=True, keeps_channels=True),
    "tiny_csp": BlockKind(csp.tiny_csp, output_count=2),
    "bottleneck_csp": BlockKind(csp.bottleneck_csp),
    "pyramid_pool": BlockKind(csp.pyramid_pool),
    "elan": BlockKind(elan.elan),
    "attention_csp": BlockKind(attention.attention_csp),
    "coordinate_attention": BlockKind(attention.coordinate_attention, keeps_channels=True),
    "timm": BlockKind(timm_backbones.timm, resamples=True, output_count=4),
}


def build_block(node: Node, slot: Slot) -> nn.Module:
    """The module for a node. Raises `ValueError` if its kind, arguments or declared shapes are wrong."""
    kind = look_up(BLOCKS, node.kind)
    _check_shapes(kind, slot)
    return call_checked(kind.build, slot, node.arguments)


def _check_shapes(kind: BlockKind, slot: Slot) -> None:
    if len(slot.inputs) > 1 and not kind.joins:
        raise ValueError("it takes one source")
    if len(slot.outputs) != kind.output_count:
        raise ValueError(f"it declares {len(slot.outputs)} outputs, but gives {kind.output_count}")
    shapes = slot.inputs + slot.outputs
    if not kind.resamples and len({shape.stride for shape in shapes}) > 1:
        raise ValueError("its sources and outputs must have one stride")
    if kind.keeps_channels and len({shape.channels for shape in shapes}) > 1:
        raise ValueError("its sources and outputs must have the same number of channels")
