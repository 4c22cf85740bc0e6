"""Walks a plan: takes each stage from the store or runs it."""

import math
import re
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from slimlab.core.errors import InputError
from slimlab.core.progress import Progress
from slimlab.data.dataset import SPLITS, Dataset
from slimlab.data.resized import ResizedDataset
from slimlab.pipeline.plan import Plan, VariantPlan
from slimlab.pipeline.store import STORE_FOLDER, Entry, Store
from slimlab.stages.base import Job, Outcome, Stage
from slimlab.stages.fitting import TrainingStage


@dataclass(frozen=True)
class Step:
    """One stage of one variant."""

    variant: str
    stage: Stage
    entry: Entry | None  # None in a dry run, for a stage that has yet to run
    estimated_seconds: float | None = None  # for such a stage

    @property
    def outcome(self) -> Outcome:
        assert self.entry is not None
        return TypeAdapter(Outcome).validate_python(self.entry.content["outcome"])


def trained_epochs(steps: list[Step], variant: str) -> int | None:
    """Of all the variant's stages together. None if one has yet to run."""
    own = [step for step in steps if step.variant == variant and isinstance(step.stage, TrainingStage)]
    if not all(step.entry for step in own):
        return None
    return max(1, math.ceil(sum(step.outcome.facts["epochs"] for step in own) - 0.5))


class Runner:
    def __init__(self, dataset: Dataset, workdir: Path, device: str, progress: Progress) -> None:
        """Refuses a bad device or data set."""
        if not re.fullmatch(r"auto|cpu|cuda(:(0|[1-9]\d?))?", device):
            raise InputError(f"unknown device '{device}'; choose from auto, cpu, cuda, cuda:N")
        if device.startswith("cuda"):
            from slimlab.training.hardware import choose_device

            choose_device(device)
        self.workdir, self.device, self.progress = workdir, device, progress
        self.store, self.data = Store(workdir / STORE_FOLDER), ResizedDataset(dataset)
        self._told: set[Path] = set()
        for note in dataset.notes:
            progress.note(note)
        counts = ", ".join(f"{len(dataset.split(split))} {split}" for split in SPLITS)
        progress.note(f"{dataset.name}{' (synthetic)' * dataset.synthetic}: {counts} images")

    def preview(self, plan: Plan) -> list[Step]:
        """All steps, with the entries of cached ones. Checks the others, but runs and writes nothing."""
        steps: list[Step] = []
        for variant in plan.variants:
            walked, setting = list(self._walk(variant, steps, execute=False)), variant.setting
            for step in walked:
                if step.entry is None:
                    step.stage.check(setting, self.data.dataset)
                    for split in SPLITS:  # a damaged test photo must not turn up after the training
                        self.data.get(split, setting.image_size, setting.tiling)
            steps += walked
        return steps

    @contextmanager
    def at_work(self, plan: Plan) -> Iterator[None]:
        """Raises whatever can be foreseen, makes the output folders, and keeps cleaning away meanwhile."""
        self.preview(plan)
        named = (self.workdir / kind / plan.name for kind in ("checkpoints", "reports"))
        for output in (self.store.root, *named):
            try:
                output.mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=output).close()
            except OSError as error:
                raise InputError(f"{output}: cannot write there: {error.strerror}") from None
        with self.store.lock("door"):
            (presence := self.store.lock(f"run-{uuid.uuid4().hex}")).acquire()
        try:
            yield
        finally:
            presence.release()
            Path(presence.lock_file).unlink(missing_ok=True)

    def execute(self, plan: Plan) -> list[Step]:
        steps: list[Step] = []
        for variant in plan.variants:
            steps += list(self._walk(variant, steps, execute=True))
        return steps

    def _walk(self, variant: VariantPlan, earlier: list[Step], execute: bool) -> Iterator[Step]:
        outputs: list[tuple[Path, str]] = []  # each file that a stage passed on, and its digest
        stuck = False
        for stage in variant.stages:
            if isinstance(stage, TrainingStage) and stage.as_long_as and not stage.epochs:
                epochs = trained_epochs(earlier, stage.as_long_as)
                stage, stuck = stage.model_copy(update={"epochs": epochs}), stuck or epochs is None
            key = {
                "version": stage.version,
                "options": stage.recorded_options(),
                "setting": stage.depends_on(variant.setting),
                "seed": variant.setting.seed,
                "input": [digest for _, digest in outputs[-1:] + outputs[: stage.reads_origin]],
                "data": self.data.dataset.fingerprint,
            }
            entry = None if stuck else self.store.find(stage.name, key)
            if execute:
                origin, source = (outputs[0][0], outputs[-1][0]) if outputs else (None, None)
                job = Job(variant.setting, source, Path(), self.data, self.device, self.progress, origin)
                entry = self._finish(variant.name, stage, key, job, entry)
            yield (step := Step(variant.name, stage, entry))
            stuck = entry is None
            if entry and (output := step.outcome.output):
                outputs.append((entry.folder / output, entry.digests[output]))

    def _finish(self, variant: str, stage: Stage, key: Any, job: Job, found: Entry | None) -> Entry:
        def work(folder: Path) -> dict[str, Any]:
            started = time.perf_counter()
            outcome = stage.run(replace(job, folder=folder))
            return {"outcome": asdict(outcome), "seconds": round(time.perf_counter() - started, 1)}

        if found and found.folder in self._told:
            return found
        self.progress.begin(f"{variant}: {stage.name}")
        entry = found or self.store.make(stage.name, key, work)
        took = "cached" if found else f"{entry.content['seconds']:.0f} s"
        self.progress.end(f"{entry.content['outcome']['summary']} [{took}]")
        self._told.add(entry.folder)
        return entry
