"""What kinds of mistake a model makes at its confidence threshold."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel

from slimlab.data.dataset import Sample
from slimlab.inference.detections import Detections, ious
from slimlab.metrics.evaluate import Findings
from slimlab.metrics.matching import FALSE, MATCH_IOU, match

NEAR_IOU = 0.1
NO_CLASS = -1  # as an index, the last row or column of the confusion matrix


class Errors(BaseModel):
    """Each label is one of `correct`, `wrong_class`, `misplaced` and `missed`."""

    correct: int = 0
    wrong_class: int = 0  # boxed well, as another class
    misplaced: int = 0  # boxed as its class, with an IoU from 0.1 to 0.5
    missed: int = 0
    false: int = 0  # detections that stand for no label, repeats included


class Diagnosis(BaseModel):
    """The mistakes on a split, by kind and by class."""

    errors: Errors
    confusion: list[list[int]]  # a row a labelled class, a column a found one; the last of each is "none"


class Verdict(NamedTuple):
    """What became of one label, or of one detection that stands for no label."""

    kind: str  # a field of `Errors`
    labelled_class: int
    found_class: int


def diagnose(findings: Findings, class_count: int, confidence: float) -> Diagnosis:
    """Counts the mistakes among the detections with a score of at least `confidence`."""
    counts: Counter[str] = Counter()
    confusion = np.zeros((class_count + 1, class_count + 1), int)
    for sample, found in zip(findings.samples, findings.found, strict=True):
        confident = found[found.scores >= confidence]
        for kind, labelled_class, found_class in judge(sample, confident):
            counts[kind] += 1
            if kind == "misplaced":  # at IoU 0.5, it is a miss and a false alarm
                confusion[labelled_class, NO_CLASS] += 1
                confusion[NO_CLASS, found_class] += 1
            else:
                confusion[labelled_class, found_class] += 1
    return Diagnosis(errors=Errors(**counts), confusion=confusion.tolist())


def judge(sample: Sample, found: Detections) -> list[Verdict]:
    """The verdicts on one photo. `found` is sorted by score."""
    matches = match(sample, found)[0, 0]
    is_correct = matches >= 0
    verdicts = [Verdict("correct", class_id, class_id) for class_id in found.class_ids[is_correct].tolist()]

    # The labels and the detections that are left may still explain each other.
    label_is_open = ~sample.ignored
    label_is_open[matches[is_correct]] = False
    unmatched = found[matches == FALSE]
    detection_is_open = np.ones(len(unmatched), bool)
    overlaps = ious(unmatched.boxes_xyxy, sample.boxes_xyxy)  # (detections, labels)
    same_class = unmatched.class_ids[:, None] == sample.class_ids
    pairs_by_kind = {
        "wrong_class": overlaps >= MATCH_IOU,
        "misplaced": same_class & (overlaps >= NEAR_IOU),
    }
    for kind, is_pair in pairs_by_kind.items():
        for detection_id in np.flatnonzero(detection_is_open & is_pair.any(axis=1)):
            is_candidate = is_pair[detection_id] & label_is_open
            if not is_candidate.any():
                continue
            label_id = np.where(is_candidate, overlaps[detection_id], 0).argmax()
            label_is_open[label_id] = False
            detection_is_open[detection_id] = False
            labelled_class = int(sample.class_ids[label_id])
            verdicts.append(Verdict(kind, labelled_class, int(unmatched.class_ids[detection_id])))

    for class_id in sample.class_ids[label_is_open].tolist():
        verdicts.append(Verdict("missed", class_id, NO_CLASS))
    for class_id in unmatched.class_ids[detection_is_open].tolist():
        verdicts.append(Verdict("false", NO_CLASS, class_id))
    return verdicts
