"""From the file's own list of layers to a graph: a node for each layer, and the last layer as the head."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from slimlab.importers.pickled import Inert
from slimlab.importers.ultralytics.misfit import other_block, other_depth
from slimlab.models.families.yolo11 import STYLE
from slimlab.models.graph.builder import IMAGE, FeatureMap, GraphBuilder, part
from slimlab.models.graph.graph import Graph


class _Block(NamedTuple):
    """One of their layers, as one of our kinds."""

    kind: str
    channels: int
    arguments: dict[str, Any]
    stride: int = 1


def _out_channels(conv_block: Inert) -> int:
    return len(conv_block["conv"]["weight"])


def _conv(layer: Inert) -> _Block:
    conv = layer["conv"]
    return _Block("conv", _out_channels(layer), {"kernel": conv["kernel_size"][0]}, conv["stride"][0])


def _elan(layer: Inert) -> _Block:
    units = layer["m"].children()
    if not units:
        raise other_depth()
    first = units[0]
    arguments: dict[str, Any] = {"hidden": _out_channels(layer["cv1"]) // 2, "repeats": len(units)}
    if first.kind == "Bottleneck":
        arguments |= {
            "unit": "bottleneck",
            "shortcut": bool(first["add"]),
            "waist": _out_channels(first["cv1"]),
        }
    elif first.kind == "C3k":
        arguments |= {"unit": "csp", "unit_depth": len(first["m"].children())}
    else:
        raise other_block(first.kind)
    return _Block("elan", _out_channels(layer["cv2"]), arguments)


def _pyramid_pool(layer: Inert) -> _Block:
    pooling_count = layer["n"] or 3
    if layer["m"]["kernel_size"] != 5 or pooling_count != 3 or layer["add"]:
        raise other_block(layer.kind)
    linear_entry = layer["cv1"]["act"].kind == "Identity"
    return _Block("pyramid_pool", _out_channels(layer["cv2"]), {"linear_entry": linear_entry})


def _attention_csp(layer: Inert) -> _Block:
    units = layer["m"].children()
    if not units:
        raise other_depth()
    if units[0].kind != "PSABlock":
        raise other_block(units[0].kind)
    arguments = {"heads": units[0]["attn"]["num_heads"], "repeats": len(units)}
    return _Block("attention_csp", _out_channels(layer["cv2"]), arguments)


# By the name of their class.
_READERS: dict[str, Callable[[Inert], _Block]] = {
    "Conv": _conv,
    "DWConv": _conv,
    "C2f": _elan,
    "C3k2": _elan,
    "SPPF": _pyramid_pool,
    "C2PSA": _attention_csp,
}


def read_graph(layers: list[Inert]) -> Graph:
    """The graph of a `DetectionModel`'s layers. Raises `Misfit` at one that has no counterpart."""
    *body, head = layers
    uses_relu = body[0]["act"].kind == "ReLU"
    reader = _GraphReader(GraphBuilder(STYLE.with_relu() if uses_relu else STYLE))
    for layer in body:
        reader.add(layer)

    box_tower = head["cv2"].children()[0].children()
    class_tower = head["cv3"].children()[0].children()
    separable = class_tower[0].kind == "Sequential"
    return reader.builder.finish(
        reader.sources(head),
        head=part("decoupled", box_channels=_out_channels(box_tower[0]), separable=separable),
        coder=part("distance"),
        loss=part("aligned", box_loss="ciou"),
    )


class _GraphReader:
    """Names the nodes as our own families do, so that `model.pretrained` finds their weights."""

    def __init__(self, builder: GraphBuilder) -> None:
        self.builder = builder
        self._outputs: list[FeatureMap] = []
        self._in_neck = False
        self._counts: Counter[str] = Counter()

    def sources(self, layer: Inert) -> list[FeatureMap]:
        """A layer counts its sources from the first layer, or backward from itself."""
        if not self._outputs:
            return [IMAGE]
        indices = layer["f"] if isinstance(layer["f"], list) else [layer["f"]]
        return [self._outputs[index] for index in indices]

    def add(self, layer: Inert) -> None:
        sources = self.sources(layer)
        if layer.kind == "Upsample" and layer["mode"] == "nearest":
            self._in_neck = True
            self.builder.stage = None
            output = self.builder.upsample("neck.upsample", sources[0], int(layer["scale_factor"]))
        elif layer.kind == "Concat":
            output = self.builder.concat("neck.join", *sources)
        elif layer.kind in _READERS:
            output = self._add_block(_READERS[layer.kind](layer), sources[0])
        else:
            raise other_block(layer.kind)
        self._outputs.append(output)

    def _add_block(self, block: _Block, source: FeatureMap) -> FeatureMap:
        name = self._neck_name(block) if self._in_neck else self._backbone_name(block)
        return self.builder.block(name, block.kind, source, block.channels, block.stride, **block.arguments)

    def _backbone_name(self, block: _Block) -> str:
        """After the stem, each layer that shrinks the map starts a stage."""
        if self.builder.stage is None:
            self.builder.stage = 0
            return "backbone.stem"
        if block.stride > 1 or self.builder.stage == 0:
            self.builder.stage += 1
        return self._next_in(f"backbone.stages.{self.builder.stage - 1}")

    def _neck_name(self, block: _Block) -> str:
        if block.stride > 1:
            return self._next_in("neck.downsamples")
        is_going_up = self._counts["neck.downsamples"] > 0
        return self._next_in("neck.bottom_up" if is_going_up else "neck.top_down")

    def _next_in(self, scope: str) -> str:
        index = self._counts[scope]
        self._counts[scope] += 1
        return f"{scope}.{index}"
