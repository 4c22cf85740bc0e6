"""Which models are accepted: those that differ from a stock YOLO11 or YOLOv8 only in their widths."""

import math

from slimlab.importers.pickled import Inert
from slimlab.importers.ultralytics.misfit import Misfit, other_block, other_depth
from slimlab.models.coders.distances import BINS
from slimlab.models.families import yolo11
from slimlab.models.graph.graph import Graph
from slimlab.models.graph.nodes import Node
from slimlab.models.spec import FAMILY_OF, ModelSpec

_DOWNSAMPLING_LAYERS = 0, 1, 3, 5, 7  # of the backbone; their widths tell the scale
_PYRAMID_POOL_LAYER = 9


def nearest_scales(layers: list[Inert]) -> list[str]:
    """The names of the scales in the model's family, with the nearest in width first."""
    family = _family(layers)
    widths = [layers[index]["conv"]["out_channels"] for index in _DOWNSAMPLING_LAYERS]
    names = [name for name in yolo11.SCALES if FAMILY_OF[name] == family]
    return sorted(names, key=lambda name: math.dist(yolo11.SCALES[name].channels, widths))


def _family(layers: list[Inert]) -> str:
    """`yolo11` or `yolov8`. Raises `Misfit` if the head or the layers' connections are neither's."""
    head = layers[-1]
    if head.kind != "Detect" or head["one2one_cv2"] or head["reg_max"] != BINS:
        raise Misfit(f"its {head.kind} head is of another kind, as in YOLOv10 and YOLO26")

    is_yolo11 = layers[_PYRAMID_POOL_LAYER + 1].kind == "C2PSA"
    top = _PYRAMID_POOL_LAYER + 1 if is_yolo11 else _PYRAMID_POOL_LAYER  # the backbone's last layer
    stock_joins = [[-1, 6], [-1, 4], [-1, top + 3], [-1, top], [top + 6, top + 9, top + 12]]
    joins = [layer["f"] for layer in layers if layer["f"] != -1]
    if joins != stock_joins or len(layers) != top + 14:
        raise Misfit("its layers are joined in another way, as in YOLOv5, YOLO12, or with a P2 or P6 level")
    return "yolo11" if is_yolo11 else "yolov8"


def stock_spec(scales: list[str], graph: Graph, layers: list[Inert]) -> ModelSpec:
    """The specification that carries `graph`, named for the first of `scales` that has its structure."""
    misfits = []
    for name in scales:
        try:
            _check_same_structure(graph, yolo11.graph(ModelSpec(name=name)), layers)
        except Misfit as misfit:
            misfits.append(misfit)
        else:
            relu = graph.head.style.activation == "relu"
            linear_sppf = bool(graph.nodes[_PYRAMID_POOL_LAYER].arguments["linear_entry"])
            return ModelSpec(name=name, relu=relu, linear_sppf=linear_sppf, graph=graph)
    raise misfits[0]


def _check_same_structure(graph: Graph, stock: Graph, layers: list[Inert]) -> None:
    for node, stock_node, layer in zip(graph.nodes, stock.nodes, layers[:-1], strict=True):
        _check_same_block(node, stock_node, layer)
    separable = graph.head.arguments["separable"]
    if separable != stock.head.arguments["separable"]:
        raise other_block("Sequential" if separable else "Conv")


def _check_same_block(node: Node, stock: Node, layer: Inert) -> None:
    def differs(argument: str) -> bool:
        return node.arguments.get(argument) != stock.arguments.get(argument)

    if node.kind != stock.kind:
        raise other_block(layer.kind)
    if differs("kernel") or node.outputs[0].stride != stock.outputs[0].stride:
        raise Misfit("one of its convolutions has another shape")
    if differs("repeats"):
        raise other_depth()
    if differs("unit") or differs("shortcut"):
        raise other_block(layer["m"].children()[0].kind)
    if differs("unit_depth"):
        raise other_depth()
    if differs("heads"):
        raise other_block("Attention")
