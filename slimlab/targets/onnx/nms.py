"""NMS inside an ONNX graph, for programs that have none."""

from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from slimlab.inference.metadata import OUTPUT_NAMES, Metadata

DETECTIONS = "detections"
MAX_PER_CLASS = 1000


def add_nms(model: onnx.ModelProto, about: Metadata) -> None:
    """Adds an output (K, 7): each row has the image's index, x1, y1, x2, y2, the score and the class."""
    graph, (boxes, scores) = model.graph, OUTPUT_NAMES

    def constant(name: str, value: np.ndarray) -> str:
        graph.initializer.append(numpy_helper.from_array(value, f"nms/{name}"))
        return f"nms/{name}"

    def node(kind: str, *inputs: str, output: str = "", **attributes: Any) -> str:
        name = f"nms/{len(graph.node)}"
        graph.node.append(helper.make_node(kind, inputs, [output or name], name, **attributes))
        return output or name

    limits = (
        constant("limit", np.array([MAX_PER_CLASS], np.int64)),
        constant("iou", np.array([about.nms_iou], np.float32)),
        constant("confidence", np.array([about.confidence], np.float32)),
    )
    by_class = node("Transpose", scores, perm=[0, 2, 1])
    kept = node("NonMaxSuppression", boxes, by_class, *limits)  # rows of image, class and box

    def columns(name: str, *places: int) -> str:
        return node("Gather", kept, constant(name, np.array(places, np.int64)), axis=1)

    parts = (
        node("Cast", columns("image", 0), to=TensorProto.FLOAT),
        node("GatherND", boxes, columns("image_and_box", 0, 2)),
        node("Unsqueeze", node("GatherND", by_class, kept), constant("axis", np.array([1], np.int64))),
        node("Cast", columns("class", 1), to=TensorProto.FLOAT),
    )
    node("Concat", *parts, output=DETECTIONS, axis=1)
    graph.output.append(helper.make_tensor_value_info(DETECTIONS, TensorProto.FLOAT, ["found", 7]))
