"""A run cut down to a few photos and steps, which shows that every stage works on the user's data."""

from dataclasses import replace

from slimlab.data.dataset import Dataset
from slimlab.devices.latency import LatencyOptions
from slimlab.recipe.file import MAX_NAME_LENGTH
from slimlab.recipe.plan import Plan
from slimlab.stages.base import Stage

IMAGES = {"train": 22, "val": 4, "test": 4}
SUFFIX = "-smoke"
_BRIEFEST = {"epochs": 1, "max_steps": 3, "calibration_images": 4}


def smoke_dataset(dataset: Dataset) -> Dataset:
    """Photos with boxes come first."""
    splits = {
        split: sorted(dataset.split(split), key=lambda sample: bool(sample.ignored.all()))[:count]
        for split, count in IMAGES.items()
    }
    return replace(dataset, splits=splits, notes=[*dataset.notes, "a smoke run: its figures mean nothing"])


def smoke_plan(plan: Plan) -> Plan:
    variants = [replace(variant, stages=list(map(_brief, variant.stages))) for variant in plan.variants]
    name = plan.name[: MAX_NAME_LENGTH - len(SUFFIX)] + SUFFIX
    latency = LatencyOptions(threads=plan.latency.threads, warmup=1, rounds=1, runs=1)
    return replace(plan, name=name, latency=latency, variants=variants, gate=None, smoke=True)


def _brief(stage: Stage) -> Stage:
    return stage.model_copy(update={key: value for key, value in _BRIEFEST.items() if hasattr(stage, key)})
