"""Copying the weights of their layers into our blocks."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn

from slimlab.checkpoint.sizes import resize_layer
from slimlab.importers.pickled import Inert
from slimlab.importers.ultralytics.misfit import Misfit, other_block, other_depth
from slimlab.models.blocks.attention import SelfAttention
from slimlab.models.blocks.basic import Residual
from slimlab.models.blocks.convs import ConvBlock
from slimlab.models.blocks.csp import Csp, PyramidPool
from slimlab.models.blocks.elan import Elan
from slimlab.models.graph.graph import Graph

_ALL_ROWS = slice(None)


def copy_weights(layers: list[Inert], graph: Graph, model: nn.Module) -> None:
    """Fills the model of `graph`, which was read from `layers`. Raises `Misfit` where a block differs."""
    *body, head = layers
    for layer, node in zip(body, graph.nodes, strict=True):
        if node.kind not in ("upsample", "concat"):
            _copy(layer, model.get_submodule(node.module_name))
    _copy(head["cv2"], model.get_submodule("heads.boxes"))
    _copy(head["cv3"], model.get_submodule("heads.classes"))


def _copy_all(theirs: list[Inert], ours: Iterable[nn.Module]) -> None:
    blocks = list(ours)
    if len(theirs) != len(blocks):
        raise other_depth()
    for layer, block in zip(theirs, blocks, strict=True):
        _copy(layer, block)


def _copy(theirs: Inert, ours: Any) -> None:
    match theirs.kind, ours:
        case "Conv" | "DWConv", ConvBlock():
            _copy_block(theirs, ours)
        case "Conv2d", nn.Conv2d():
            _copy_conv(theirs, ours)
        case "Sequential" | "ModuleList", nn.Sequential() | nn.ModuleList():
            _copy_all(theirs.children(), ours)
        case "Bottleneck", nn.Sequential() if theirs["add"] == isinstance(ours, Residual):
            _copy_all([theirs["cv1"], theirs["cv2"]], ours)
        case "C2f" | "C3k2", Elan():
            _copy_halves(theirs["cv1"], ours.bypass, ours.entry)
            _copy_all([theirs["m"], theirs["cv2"]], [ours.units, ours.merge])
        case "C3k", Csp():
            chain = [theirs["cv1"], *theirs["m"].children(), theirs["cv2"], theirs["cv3"]]
            _copy_all(chain, [*ours.main, ours.bypass, ours.merge])
        case "SPPF", PyramidPool():
            _copy_all([theirs["cv1"], theirs["cv2"]], [ours.entry, ours.merge])
        case "C2PSA", Csp():
            _copy_attention_csp(theirs, ours)
        case "PSABlock", nn.Sequential() if theirs["add"]:
            _copy_all([theirs["attn"], theirs["ffn"]], [ours.get_submodule("0.0"), ours[1]])
        case "Attention", SelfAttention() if theirs["num_heads"] == ours.heads:
            _copy_attention(theirs, ours)
        case _:
            raise other_block(theirs.kind)


def _copy_attention_csp(theirs: Inert, ours: Csp) -> None:
    entry, *units = ours.main
    _copy_halves(theirs["cv1"], ours.bypass, entry)
    _copy_all([*theirs["m"].children(), theirs["cv2"]], [*units, ours.merge])
    kernel = ours.merge.get_parameter("conv.weight").data
    kernel.copy_(kernel.roll(kernel.shape[1] // 2, dims=1))  # theirs reads the bypass first


def _copy_attention(theirs: Inert, ours: SelfAttention) -> None:
    """Their one convolution gives each head's query, key and value in turn."""
    sizes = theirs["key_dim"], theirs["key_dim"], theirs["head_dim"]
    rows_by_head = torch.arange(ours.heads * sum(sizes)).view(ours.heads, -1)
    for block, rows in zip((ours.query, ours.key, ours.value), rows_by_head.split(sizes, dim=1), strict=True):
        _copy_block(theirs["qkv"], block, rows.flatten())
    _copy_all([theirs["pe"], theirs["proj"]], [ours.position, ours.project])


def _copy_halves(theirs: Inert, first: Any, second: Any) -> None:
    """They split one convolution's output, where we have a convolution for each half."""
    half = theirs["conv"]["out_channels"] // 2
    _copy_block(theirs, first, slice(half))
    _copy_block(theirs, second, slice(half, None))


def _copy_block(theirs: Inert, ours: ConvBlock, rows: slice | Tensor = _ALL_ROWS) -> None:
    """Copies the output channels `rows` of a convolution with its batch norm."""
    norm = theirs["bn"]
    if norm is None:
        raise Misfit("it was fused, and has lost its batch norms")
    if theirs["act"].kind != type(ours.act).__name__:
        raise Misfit(f"it has the activation {theirs['act'].kind}")
    _copy_conv(theirs["conv"], ours.conv, rows)
    resize_layer(ours.norm, [ours.conv.out_channels])
    state = {name: norm[name][rows].float() for name in ("weight", "bias", "running_mean", "running_var")}
    state["running_var"] = state["running_var"] + (norm["eps"] - ours.norm.eps)
    ours.norm.load_state_dict(state, strict=False)


def _copy_conv(theirs: Inert, ours: nn.Conv2d, rows: slice | Tensor = _ALL_ROWS) -> None:
    """The widths within a block follow theirs, which can depend on the number of classes."""
    geometry = ("kernel_size", "stride", "padding", "dilation")
    same_geometry = all(theirs[key] == getattr(ours, key) for key in geometry)
    same_grouping = (theirs["groups"] > 1) == (ours.groups > 1)
    if not (same_geometry and same_grouping):
        raise Misfit("one of its convolutions has another shape")
    state = {name: theirs[name][rows] for name in ("weight", "bias") if theirs[name] is not None}
    resize_layer(ours, [theirs["in_channels"], len(state["weight"]), theirs["groups"]])
    ours.load_state_dict(state)
