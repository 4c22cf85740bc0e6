"""A checkpoint or an exported file, behind one interface."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from slimlab.core.errors import InputError
from slimlab.inference.metadata import Metadata
from slimlab.inference.model_files import is_exported, model_exists
from slimlab.inference.predictor import open_checked
from slimlab.inference.runtimes import Session, runtime_for
from slimlab.metrics.cost import Cost
from slimlab.targets.file_cost import file_cost


class OpenedModel(NamedTuple):
    """A model that is ready to run. Its cost is worked out only when `cost` is called."""

    session: Session
    runtime: str  # 'torch' for a checkpoint
    cost: Callable[[], Cost]


@dataclass
class _TorchSession:
    network: Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]
    metadata: Metadata

    def __call__(self, images: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return self.network(images)


def open_model(path: Path, runtime: str | None) -> OpenedModel:
    """An exported file runs in `runtime`, by default that of its format. A checkpoint runs in torch."""
    if not model_exists(path):
        raise InputError(f"{path}: no such file; give a checkpoint or an exported file")
    if is_exported(path):
        runtime = runtime_for(path, runtime)
        return OpenedModel(open_checked(path, runtime, None), runtime, partial(file_cost, path))
    if runtime:
        raise InputError(f"{path}: only an exported file can run in {runtime}")

    from slimlab.checkpoint.file import load_checkpoint
    from slimlab.metrics.torch_cost import torch_cost
    from slimlab.training.validate import as_network

    model = load_checkpoint(path)
    session = _TorchSession(as_network(model), Metadata.of(model.card))
    return OpenedModel(session, "torch", partial(torch_cost, model))
