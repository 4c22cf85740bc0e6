"""Finds out, from the results of its run, which set a model of unknown past was trained on."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.inference.model_files import model_digest, model_exists
from slimlab.inference.model_info import ModelInfo
from slimlab.inference.seen_photos import UNKNOWN
from slimlab.results.file import Results


def common_training_set(models: Mapping[Path, ModelInfo]) -> str | None:
    """The fingerprint of the one set on which all those of unknown past were trained from nothing."""
    fingerprints = {_training_set(path) for path, model in models.items() if model.seen == UNKNOWN}
    return fingerprints.pop() if len(fingerprints) == 1 else None


def _training_set(model: Path) -> str | None:
    digest = model_digest(model)
    for results in _results_near(model):
        files = [(row.variant, row.file) for row in results.rows]
        files += [(name, variant.checkpoint) for name, variant in results.variants.items()]
        for variant, file in files:
            path = results.path.parent / file
            is_this_model = path.name == model.name and model_exists(path) and model_digest(path) == digest
            if is_this_model and results.data and _starts_from_nothing(results, variant):
                return results.data.fingerprint
    return None


def _results_near(model: Path) -> Iterator[Results]:
    """A run's models lie in `checkpoints/NAME`, and its results in `reports/NAME` beside that."""
    for folder in model.resolve().parents:
        if folder.parent.name == "checkpoints":
            for path in sorted(
                folder.parent.with_name("reports").joinpath(folder.name).glob("results*.json")
            ):
                with suppress(InputError):
                    yield Results.read(path)


def _starts_from_nothing(results: Results, variant: str) -> bool:
    stages = results.variants[variant].stages if variant in results.variants else []
    return bool(stages) and stages[0].stage == "train" and not stages[0].options.get("checkpoint")
