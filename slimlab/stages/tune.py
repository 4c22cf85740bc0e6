"""`tune`: picks the NMS and confidence thresholds on validation data."""

from typing import TYPE_CHECKING

from slimlab.inference.detections import NMS_IOU
from slimlab.stages.base import Job, Outcome, Stage
from slimlab.stages.facts import ValidatedFacts

if TYPE_CHECKING:
    from slimlab.metrics.accuracy import Accuracy

OTHER_NMS_IOUS = 0.3, 0.4, 0.6, 0.7
MIN_GAIN = 0.002  # less than this is luck, and the usual threshold stays


class TuneFacts(ValidatedFacts):
    nms_iou: float
    confidence: float


class Tune(Stage):
    name = "tune"
    facts_type = TuneFacts
    takes = ("checkpoint",)
    gives = "checkpoint"

    def run(self, job: Job) -> Outcome:
        from slimlab.metrics.accuracy import measure_accuracy
        from slimlab.metrics.evaluate import find_at_each
        from slimlab.training.hardware import choose_device
        from slimlab.training.validate import BATCH_SIZE, as_network

        model = job.load().to(choose_device(job.device))
        card = model.card
        choices = NMS_IOU, *OTHER_NMS_IOUS
        views = job.images("val", card)
        all_findings = find_at_each(as_network(model), views, card.tiling, choices, BATCH_SIZE)
        accuracies = {}
        for nms_iou, findings in zip(choices, all_findings, strict=True):
            accuracies[nms_iou] = measure_accuracy(findings.samples, findings.found, card.classes, None)

        nms_iou = max(choices, key=lambda choice: _merit(choice, accuracies[choice]))
        best = accuracies[nms_iou]
        model.update_card(nms_iou=nms_iou, confidence=best.confidence)
        facts = TuneFacts(nms_iou=nms_iou, confidence=best.confidence, val_ap50=best.ap50, val_ap=best.ap)
        return job.save(model, f"NMS at IoU {nms_iou}, confidence {best.confidence:.2f}", facts)


def _merit(nms_iou: float, accuracy: "Accuracy") -> float:
    """The mean of AP50 and the best F1, with a head start for the usual threshold."""
    f1 = 2 * accuracy.precision * accuracy.recall / max(accuracy.precision + accuracy.recall, 1e-9)
    merit = ((accuracy.ap50 or 0) + f1) / 2
    return merit + MIN_GAIN if nms_iou == NMS_IOU else merit
