"""`tune`: picks the NMS and confidence thresholds on validation data."""

from slimlab.inference.detections import NMS_IOU
from slimlab.stages.base import Job, Outcome, Stage
from slimlab.stages.facts import ValidatedFacts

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

        model, choices = job.load().to(choose_device(job.device)), (NMS_IOU, *OTHER_NMS_IOUS)
        card, scored = model.card, []
        every = find_at_each(as_network(model), job.images("val", card), card.tiling, choices, BATCH_SIZE)
        for nms_iou, findings in zip(choices, every, strict=True):
            result = measure_accuracy(findings.samples, findings.found, card.classes, None)
            f1 = 2 * result.precision * result.recall / max(result.precision + result.recall, 1e-9)
            scored.append((((result.ap50 or 0) + f1) / 2 + MIN_GAIN * (nms_iou == NMS_IOU), nms_iou, result))
        _, nms_iou, best = max(scored, key=lambda entry: entry[0])
        model.update_card(nms_iou=nms_iou, confidence=best.confidence)
        facts = TuneFacts(nms_iou=nms_iou, confidence=best.confidence, val_ap50=best.ap50, val_ap=best.ap)
        return job.save(model, f"NMS at IoU {nms_iou}, confidence {best.confidence:.2f}", facts)
