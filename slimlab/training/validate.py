"""Accuracy of a torch model."""

from collections.abc import Sequence

import numpy as np
import torch

from slimlab.data.resized import Resized
from slimlab.metrics.accuracy import Accuracy, measure_accuracy
from slimlab.metrics.evaluate import Network, find_objects
from slimlab.models.detector import Detector, evaluating
from slimlab.training.batches import to_device
from slimlab.training.hardware import fast_arithmetic

BATCH_SIZE = 16


def as_network(model: Detector, dtype: torch.dtype = torch.float32) -> Network:
    """The model as a function on NumPy arrays, as a runtime would offer it. It computes in `dtype`."""
    device = model.device

    def network(batch: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        with evaluating(model), torch.no_grad():
            with fast_arithmetic(device, dtype):
                maps = model(to_device(torch.from_numpy(batch), device))
            boxes, scores = model.decode(maps)
        return boxes.cpu().numpy(), scores.cpu().numpy()

    return network


def validate(model: Detector, images: Sequence[Resized], dtype: torch.dtype = torch.float32) -> Accuracy:
    """Precision and recall are at the threshold with the best F1, which comes back as `confidence`."""
    findings = find_objects(as_network(model, dtype), images, model.card, BATCH_SIZE)
    return measure_accuracy(findings.samples, findings.found, model.card.classes, None)
