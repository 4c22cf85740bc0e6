"""Each family is a function from a model's specification to its graph. Nothing here needs torch."""

from collections.abc import Callable

from slimlab.models.families import darknet, retinanet, tiny, yolo11, yolov5
from slimlab.models.graph.graph import Graph
from slimlab.models.spec import ModelSpec

FAMILIES: dict[str, Callable[[ModelSpec], Graph]] = {
    "tiny": tiny.graph,
    "yolov5": yolov5.graph,
    "yolo11": yolo11.graph,
    "yolov8": yolo11.graph,
    "retinanet": retinanet.graph,
    "darknet": darknet.graph,
}


def graph_of(spec: ModelSpec) -> Graph | None:
    """The graph that `spec` carries, or else the one that its switches describe. None for an opaque model."""
    if spec.graph is not None or spec.is_opaque:
        return spec.graph
    graph = FAMILIES[spec.family](spec)
    return graph.with_relu() if spec.relu else graph
