"""A run cut down to a few photos and steps, which shows that every stage works on the user's data."""

from dataclasses import replace

from slimlab.data.dataset import Dataset
from slimlab.devices.latency import LatencyOptions
from slimlab.recipe.file import MAX_NAME_LENGTH
from slimlab.recipe.plan import Plan
from slimlab.results.file import SMOKE_SUFFIX
from slimlab.stages.base import Stage

IMAGES = {"train": 22, "val": 4, "test": 4}
_BRIEFEST_OPTIONS = {"epochs": 1, "max_steps": 3, "calibration_images": 4}


def smoke_dataset(dataset: Dataset) -> Dataset:
    """A few photos of each split, with boxes if there are such."""
    splits = {}
    for split, count in IMAGES.items():
        with_boxes_first = sorted(dataset.split(split), key=lambda sample: bool(sample.ignored.all()))
        splits[split] = with_boxes_first[:count]
    notes = [*dataset.notes, "a smoke run: its figures mean nothing"]
    return replace(dataset, splits=splits, notes=notes)


def smoke_plan(plan: Plan) -> Plan:
    """The same stages at their briefest, under another name and without a gate."""
    variants = []
    for variant in plan.variants:
        stages = [_briefest(stage) for stage in variant.stages]
        variants.append(replace(variant, stages=stages))
    latency = LatencyOptions(threads=plan.latency.threads, warmup=1, rounds=1, runs=1)
    name = smoke_name(plan.name)
    return replace(plan, name=name, latency=latency, variants=variants, gate=None, smoke=True)


def smoke_name(name: str) -> str:
    """What the smoke run of the run `name` is called."""
    return name[: MAX_NAME_LENGTH - len(SMOKE_SUFFIX)] + SMOKE_SUFFIX


def _briefest(stage: Stage) -> Stage:
    options = {key: value for key, value in _BRIEFEST_OPTIONS.items() if hasattr(stage, key)}
    return stage.model_copy(update=options)
