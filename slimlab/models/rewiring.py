"""Giving a trained model another graph."""

import copy

import torch

from slimlab.models.detector import Detector
from slimlab.models.graph.graph import Graph
from slimlab.models.graph.nodes import Head, Node, Shape


@torch.no_grad()
def with_graph(model: Detector, graph: Graph) -> Detector:
    """A model of `graph`, in evaluation mode, with a copy of each block of `model` that has not changed.

    A block is unchanged if its node is the same and reads maps of the same declared shapes. It keeps its
    weights and its pruned widths. Every other block is fresh, and has the widths that the graph declares.

    Raises:
        ValueError: If the graph cannot be built, or a fresh block does not fit its pruned neighbours.

    Example:
        >>> shallower = with_graph(model, model.graph.without("backbone.stages.3.3"))
    """
    if model.graph is None or model.card.fused:
        raise ValueError("only a model that has a graph, and is not fused, can be given another")
    result = Detector(model.card.with_spec(graph=graph)).to(model.device)
    for name in _unchanged_modules(model.graph, graph):
        result.set_submodule(name, copy.deepcopy(model.get_submodule(name)), strict=True)
    try:
        result.eval().detect(result.trial_input())
    except RuntimeError as error:
        raise ValueError(f"the new layers do not fit the pruned ones: {error}") from None
    return result


def _unchanged_modules(old: Graph, new: Graph) -> list[str]:
    old_shapes = old.shapes()
    new_shapes = new.shapes()
    old_nodes = {node.name: _identity(node, old_shapes) for node in old.nodes}
    names = [
        node.module_name for node in new.nodes if old_nodes.get(node.name) == _identity(node, new_shapes)
    ]

    if _identity(old.head, old_shapes) == _identity(new.head, new_shapes):
        names.append("heads")
    old_strides = [old_shapes[source].stride for source in old.head.sources]
    new_strides = [new_shapes[source].stride for source in new.head.sources]
    if old.coder == new.coder and old_strides == new_strides:
        names.append("coder")  # it holds the fitted anchors
    if old.loss == new.loss:
        names.append("criterion")
    return names


def _identity(part: Node | Head, shapes: dict[str, Shape]) -> object:
    """All that a block is built from. The names of its sources do not matter, but their shapes do."""
    return part.model_dump(exclude={"sources"}), [shapes[source] for source in part.sources]
