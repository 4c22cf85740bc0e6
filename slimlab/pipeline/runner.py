"""Walks a plan: takes each stage from the store or runs it."""

import re
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from slimlab.core.errors import InputError
from slimlab.core.progress import Progress
from slimlab.data.dataset import SPLITS
from slimlab.data.resized import ResizedDataset
from slimlab.data.sources import open_dataset
from slimlab.pipeline.plan import Plan, VariantPlan
from slimlab.pipeline.store import Entry, Store
from slimlab.stages.base import Job, Outcome, Stage


@dataclass(frozen=True)
class Step:
    """One stage of one variant."""

    variant: str
    stage: Stage
    entry: Entry | None  # None in a dry run, for a stage that has yet to run

    @property
    def outcome(self) -> Outcome:
        assert self.entry is not None
        return TypeAdapter(Outcome).validate_python(self.entry.content["outcome"])


class Runner:
    def __init__(self, plan: Plan, workdir: Path, device: str, progress: Progress) -> None:
        """Refuses a bad device or data set."""
        if not re.fullmatch(r"auto|cpu|cuda(:(0|[1-9]\d?))?", device):
            raise InputError(f"unknown device '{device}'; choose from auto, cpu, cuda, cuda:N")
        if device.startswith("cuda"):
            from slimlab.training.hardware import choose_device

            choose_device(device)
        self.plan, self.device, self.progress = plan, device, progress
        self.store = Store(workdir / "checkpoints" / ".store")
        self.data = ResizedDataset(open_dataset(plan.data))
        dataset = self.data.dataset
        for note in dataset.notes:
            progress.note(note)
        counts = ", ".join(f"{len(dataset.split(split))} {split}" for split in SPLITS)
        progress.note(f"{dataset.name}{' (synthetic)' * dataset.synthetic}: {counts} images")

    def preview(self) -> list[Step]:
        """All steps, with the entries of cached ones. Checks the others, but runs and writes nothing."""
        steps = []
        for variant in self.plan.variants:
            walked = list(self._walk(variant, execute=False))
            for step in walked:
                if step.entry is None:
                    step.stage.check(variant.setting)
                    for split in SPLITS:  # a damaged test photo must not turn up after the training
                        self.data.get(split, variant.setting.image_size)
            steps += walked
        return steps

    def execute(self) -> list[Step]:
        return [step for variant in self.plan.variants for step in self._walk(variant, execute=True)]

    def _walk(self, variant: VariantPlan, execute: bool) -> Iterator[Step]:
        source: Path | None = None
        source_digest, stuck = None, False
        for stage in variant.stages:
            key = {
                "version": stage.version,
                "options": stage.model_dump(),
                "setting": stage.depends_on(variant.setting),
                "seed": variant.setting.seed,
                "input": source_digest,
                "data": self.data.dataset.fingerprint,
            }
            entry = None if stuck else self.store.find(stage.name, key)
            if execute:
                entry = self._finish(variant, stage, key, source, entry)
            yield (step := Step(variant.name, stage, entry))
            stuck = entry is None
            if entry and (output := step.outcome.output):
                source, source_digest = entry.folder / output, entry.digests[output]

    def _finish(
        self, variant: VariantPlan, stage: Stage, key: Any, source: Path | None, found: Entry | None
    ) -> Entry:
        def work(folder: Path) -> dict[str, Any]:
            started = time.perf_counter()
            outcome = stage.run(Job(variant.setting, source, folder, self.data, self.device, self.progress))
            return {"outcome": asdict(outcome), "seconds": round(time.perf_counter() - started, 1)}

        self.progress.begin(f"{variant.name}: {stage.name}")
        entry = found or self.store.make(stage.name, key, work)
        took = "cached" if found else f"{entry.content['seconds']:.0f} s"
        self.progress.end(f"{entry.content['outcome']['summary']} [{took}]")
        return entry
