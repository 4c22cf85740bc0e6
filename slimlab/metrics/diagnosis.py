"""What kinds of mistake a model makes at its confidence threshold."""

import numpy as np
from pydantic import BaseModel

from slimlab.data.dataset import Sample
from slimlab.inference.detections import Detections, ious
from slimlab.metrics.evaluate import Findings
from slimlab.metrics.matching import FALSE, MATCH_IOU, match

NEAR_IOU = 0.1


class Errors(BaseModel):
    """Each label is one of `correct`, `wrong_class`, `misplaced` and `missed`."""

    correct: int = 0
    wrong_class: int = 0  # boxed well, as another class
    misplaced: int = 0  # boxed as its class, with an IoU from 0.1 to 0.5
    missed: int = 0
    false: int = 0  # detections that stand for no label, repeats included


class Diagnosis(BaseModel):
    errors: Errors
    confusion: list[list[int]]  # a row a labelled class, a column a found one; the last of each is "none"


def diagnose(findings: Findings, class_count: int, confidence: float) -> Diagnosis:
    errors, confusion = Errors(), np.zeros((class_count + 1,) * 2, int)
    for sample, found in zip(findings.samples, findings.found, strict=True):
        for kind, labelled, seen in judge(sample, found[found.scores >= confidence]):
            setattr(errors, kind, getattr(errors, kind) + 1)
            # At IoU 0.5, a misplaced box is a miss and a false alarm.
            for cell in [(labelled, -1), (-1, seen)] if kind == "misplaced" else [(labelled, seen)]:
                confusion[cell] += 1
    return Diagnosis(errors=errors, confusion=confusion.tolist())


def judge(sample: Sample, found: Detections) -> list[tuple[str, int, int]]:
    """(a field of `Errors`, the labelled class, the found class), with -1 for none."""
    matches = match(sample, found)[0, 0]
    verdicts = [("correct", class_id, class_id) for class_id in found.class_ids[matches >= 0].tolist()]
    open_labels, spare = ~sample.ignored, found[matches == FALSE]
    open_labels[matches[matches >= 0]] = False
    overlaps, unused = ious(spare.boxes_xyxy, sample.boxes_xyxy), np.ones(len(spare), bool)
    same_class = spare.class_ids[:, None] == sample.class_ids
    for kind, fits in (
        ("wrong_class", overlaps >= MATCH_IOU),
        ("misplaced", same_class & (overlaps >= NEAR_IOU)),
    ):
        for row in np.flatnonzero(unused & fits.any(axis=1)):
            if (offered := fits[row] & open_labels).any():
                label = (overlaps[row] * offered).argmax()
                open_labels[label] = unused[row] = False
                verdicts.append((kind, int(sample.class_ids[label]), int(spare.class_ids[row])))
    verdicts += [("missed", class_id, -1) for class_id in sample.class_ids[open_labels].tolist()]
    return verdicts + [("false", -1, class_id) for class_id in spare.class_ids[unused].tolist()]
