"""NMS inside an ONNX graph, for programs that have none."""

from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from slimlab.inference.metadata import OUTPUT_NAMES, Metadata

DETECTIONS = "detections"
MAX_PER_CLASS = 1000
# The columns of what NonMaxSuppression gives.
_IMAGE = 0
_CLASS = 1
_BOX = 2


def add_nms(model: onnx.ModelProto, metadata: Metadata) -> None:
    """Adds an output (K, 7): each row has the image's index, x1, y1, x2, y2, the score and the class."""
    graph = model.graph
    boxes, scores = OUTPUT_NAMES

    def constant(name: str, values: list[float], dtype: type = np.int64) -> str:
        graph.initializer.append(numpy_helper.from_array(np.array(values, dtype), f"nms/{name}"))
        return f"nms/{name}"

    def node(kind: str, *inputs: str, output: str = "", **attributes: Any) -> str:
        name = f"nms/{len(graph.node)}"
        graph.node.append(helper.make_node(kind, inputs, [output or name], name, **attributes))
        return output or name

    limit = constant("limit", [MAX_PER_CLASS])
    iou = constant("iou", [metadata.nms_iou], np.float32)
    confidence = constant("confidence", [metadata.confidence], np.float32)
    scores_by_class = node("Transpose", scores, perm=[0, 2, 1])
    kept = node("NonMaxSuppression", boxes, scores_by_class, limit, iou, confidence)

    def kept_columns(name: str, *columns: int) -> str:
        return node("Gather", kept, constant(name, list(columns)), axis=1)

    image_column = node("Cast", kept_columns("image", _IMAGE), to=TensorProto.FLOAT)
    box_columns = node("GatherND", boxes, kept_columns("image_and_box", _IMAGE, _BOX))
    kept_scores = node("GatherND", scores_by_class, kept)
    score_column = node("Unsqueeze", kept_scores, constant("axis", [1]))
    class_column = node("Cast", kept_columns("class", _CLASS), to=TensorProto.FLOAT)
    node("Concat", image_column, box_columns, score_column, class_column, output=DETECTIONS, axis=1)
    graph.output.append(helper.make_tensor_value_info(DETECTIONS, TensorProto.FLOAT, ["found", 7]))
