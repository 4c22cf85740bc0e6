"""A checkpoint or an exported file, behind one interface."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from slimlab.core.errors import InputError
from slimlab.inference.metadata import Metadata
from slimlab.inference.predictor import open_checked
from slimlab.metrics.cost import Cost
from slimlab.targets import runtimes


@dataclass
class _TorchSession:
    network: Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]
    metadata: Metadata

    def __call__(self, images: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return self.network(images)


def open_model(path: Path, runtime: str | None) -> tuple[runtimes.Session, str, Callable[[], Cost]]:
    """The session, the name of its runtime, and a way to its cost."""
    if not path.is_file():
        raise InputError(f"{path}: no such file; give a checkpoint or an exported file")
    if runtimes.is_exported(path):
        runtime = runtimes.runtime_for(path, runtime)
        return open_checked(path, runtime, None), runtime, partial(runtimes.file_cost, path)
    if runtime:
        raise InputError(f"{path}: only an exported file can run in {runtime}")

    from slimlab.checkpoint.file import load_checkpoint
    from slimlab.metrics.torch_cost import torch_cost
    from slimlab.training.validate import as_network

    model = load_checkpoint(path)
    return _TorchSession(as_network(model), Metadata.of(model.card)), "torch", partial(torch_cost, model)
