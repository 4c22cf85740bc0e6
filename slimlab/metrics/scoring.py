"""Scoring one model on one split. Both a run's rows and `slimlab eval` get their figures here."""

from collections.abc import Sequence
from pathlib import Path

from slimlab.data.resized import Resized
from slimlab.inference.metadata import Metadata
from slimlab.inference.model_files import model_size_bytes
from slimlab.metrics.accuracy import Accuracy, measure_accuracy
from slimlab.metrics.cost import Cost
from slimlab.metrics.diagnosis import Diagnosis, diagnose
from slimlab.metrics.evaluate import Findings, Network, find_objects


class ModelFigures(Diagnosis, Accuracy):
    """A model's accuracy, its kinds of mistake, and what it costs."""

    image_size: int
    tile_size: int | None
    nms_iou: float
    params: int
    macs: int
    flops: int
    size_bytes: int


def score_model(
    network: Network, about: Metadata, views: Sequence[Resized], path: Path, cost: Cost
) -> tuple[ModelFigures, Findings]:
    """Runs `network` over `views` with the thresholds in `about`. Returns its figures and its detections.

    `path` is the file that the network was loaded from. The class numbers of `views` must be the model's.
    """
    findings = find_objects(network, views, about)
    accuracy = measure_accuracy(findings.samples, findings.found, about.classes, about.confidence)
    diagnosis = diagnose(findings, len(about.classes), about.confidence)
    figures = ModelFigures(
        image_size=about.image_size,
        tile_size=about.tiling.size if about.tiling else None,
        nms_iou=about.nms_iou,
        size_bytes=model_size_bytes(path),
        **cost.totals(),
        **dict(accuracy),
        **dict(diagnosis),
    )
    return figures, findings
