"""COCO average precision, with sizes in pixels of the photo."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from faster_coco_eval import COCO, COCOeval_faster
from pydantic import BaseModel

from slimlab.core.detections import Detections, to_xywh
from slimlab.data.dataset import Sample
from slimlab.metrics.matching import precision_recall


class ClassAccuracy(BaseModel):
    ap50: float | None
    ap: float | None
    precisions: list[float] | None  # at IoU 0.5, for recalls from 0 to 1 in steps of 0.02


class Accuracy(BaseModel):
    """All from 0 to 1. An AP is None where there is no such box to find."""

    ap50: float | None
    ap: float | None
    ap_small: float | None
    ap_medium: float | None
    ap_large: float | None
    precision: float
    recall: float
    confidence: float  # the score threshold of `precision` and `recall`
    per_class: dict[str, ClassAccuracy]

    def headline(self) -> dict[str, Any]:
        return self.model_dump(include={"ap50", "ap", "confidence"})


def measure_accuracy(
    samples: Sequence[Sample], found: Sequence[Detections], classes: Sequence[str], confidence: float | None
) -> Accuracy:
    table = _precision_table(samples, found, len(classes))
    precision, recall, confidence = precision_recall(samples, found, confidence)
    return Accuracy(
        ap50=_mean(table[0, ..., 0]),
        ap=_mean(table[..., 0]),
        ap_small=_mean(table[..., 1]),
        ap_medium=_mean(table[..., 2]),
        ap_large=_mean(table[..., 3]),
        precision=precision,
        recall=recall,
        confidence=confidence,
        per_class={
            name: ClassAccuracy(
                ap50=_mean(own[0]),
                ap=_mean(own),
                precisions=own[0, ::2].round(3).tolist() if own[0, 0] > -1 else None,
            )
            for name, own in zip(classes, np.moveaxis(table[..., 0], 2, 0), strict=True)
        },
    )


def _precision_table(samples: Sequence[Sample], found: Sequence[Detections], class_count: int) -> np.ndarray:
    """(IoU thresholds, recall steps, classes, sizes), with -1 where there is no label."""
    labels = _coco(
        [(s.boxes_xyxy, s.class_ids, s.ignored.astype(int)) for s in samples], "iscrowd", class_count
    )
    detections = _coco([(d.boxes_xyxy, d.class_ids, d.scores) for d in found], "score", class_count)
    evaluation = COCOeval_faster(labels, detections, "bbox", print_function=lambda *_: None)
    evaluation.params.maxDets = [max(1, *(len(d.scores) for d in found))]
    evaluation.evaluate()
    evaluation.accumulate()
    return np.asarray(evaluation.eval["precision"])[..., 0]


def _coco(images: list[tuple[np.ndarray, np.ndarray, np.ndarray]], extra_key: str, class_count: int) -> COCO:
    annotations: list[dict[str, Any]] = []
    for image_id, (boxes_xyxy, class_ids, extras) in enumerate(images):
        for box, class_id, extra in zip(
            to_xywh(boxes_xyxy).tolist(), class_ids.tolist(), extras.tolist(), strict=True
        ):
            ids = {"id": len(annotations) + 1, "image_id": image_id, "category_id": class_id}
            annotations.append(ids | {"bbox": box, "area": box[2] * box[3], extra_key: extra})
    return COCO(
        {
            "images": [{"id": index} for index in range(len(images))],
            "categories": [{"id": index} for index in range(class_count)],
            "annotations": annotations,
        }
    )


def _mean(precisions: np.ndarray) -> float | None:
    defined = precisions[precisions > -1]
    return float(defined.mean()) if defined.size else None
