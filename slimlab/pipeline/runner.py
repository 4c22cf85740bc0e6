"""Walks a plan: takes each stage from the store or has it run."""

import math
import re
import tempfile
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from slimlab.core.errors import InputError, SlimlabError
from slimlab.core.files import file_digest
from slimlab.core.prices import Prices
from slimlab.core.progress import Progress
from slimlab.data.dataset import SPLITS, Dataset
from slimlab.data.resized import ResizedDataset
from slimlab.metrics.latency import describe_machine
from slimlab.models.factories import source_file
from slimlab.pipeline.plan import Plan, VariantPlan
from slimlab.pipeline.source_digest import source_digest
from slimlab.pipeline.store import STORE_FOLDER, Entry, Store
from slimlab.pipeline.workers import Task, Worker, run_here
from slimlab.stages.base import Outcome, Setting, Stage
from slimlab.stages.fitting import TrainingStage
from slimlab.stages.shrink import Shrink
from slimlab.training.ranks import rank, world_size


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


def trained_epochs(steps: list[Step]) -> int | None:
    """Of all the stages together. None if one has yet to run."""
    own = [step for step in steps if isinstance(step.stage, TrainingStage)]
    if not all(step.entry for step in own):
        return None
    return max(1, math.ceil(sum(step.outcome.facts["epochs"] for step in own) - 0.5))


class Runner:
    def __init__(self, dataset: Dataset, workdir: Path, device: str, progress: Progress) -> None:
        """Refuses a bad device or data set."""
        if not re.fullmatch(r"auto|cpu|cuda(:(0|[1-9]\d?))?", device):
            raise InputError(f"unknown device '{device}'; choose from auto, cpu, cuda, cuda:N")
        if ":" in device and world_size() > 1:
            raise InputError(f"device '{device}': under torchrun each process takes its own GPU; use 'cuda'")
        if device.startswith("cuda"):
            from slimlab.training.hardware import choose_device

            choose_device(device)
        progress = Progress() if rank() else progress
        self.workdir, self.device, self.progress = workdir, device, progress
        self.store, self.data = Store(workdir / STORE_FOLDER), ResizedDataset(dataset)
        self.cluster: Worker | None = None
        self._told: set[Path] = set()
        for note in dataset.notes:
            progress.note(note)
        counts = ", ".join(f"{len(dataset.split(split))} {split}" for split in SPLITS)
        progress.note(f"{dataset.name}{' (synthetic)' * dataset.synthetic}: {counts} images")

    def preview(self, plan: Plan) -> list[Step]:
        """All steps, with the entries of cached ones. Checks the others, but runs and writes nothing."""
        walked: dict[str, list[Step]] = {}
        for variant in plan.variants:
            setting = variant.setting
            walked[variant.name] = list(self._walk(plan, variant, walked.__getitem__, execute=False))
            for step in walked[variant.name]:
                if step.entry is None:
                    step.stage.check(setting, self.data.dataset)
                    for split in SPLITS:  # a damaged test photo must not turn up after the training
                        self.data.get(split, setting.image_size, setting.tiling)
        return [step for steps in walked.values() for step in steps]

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

    def execute(self, plan: Plan, failures: dict[str, str] | None = None) -> list[Step]:
        """With `failures`, a variant that fails is entered there, and the others go on."""
        for variant in plan.variants:  # timed now, while no stage is running
            if any(map(_needs_prices, variant.stages)):
                self.prices(plan, variant.setting)
        walks: dict[str, Future[list[Step]]] = {variant.name: Future() for variant in plan.variants}

        def steps_of(name: str) -> list[Step]:
            if walks[name].exception():
                raise SlimlabError(f"it takes its length from {name}, which failed")
            return walks[name].result()

        def walk(variant: VariantPlan) -> None:
            try:
                walks[variant.name].set_result(list(self._walk(plan, variant, steps_of, execute=True)))
            except Exception as error:
                walks[variant.name].set_exception(error)
                expected = isinstance(error, SlimlabError)
                # A full disk would fail them all, and processes that have fallen out of step cannot go on.
                if failures is None or isinstance(error, OSError) or (world_size() > 1 and not expected):
                    raise
                failures[variant.name] = str(error) if expected else f"{type(error).__name__}: {error}"
                self.progress.note(f"{variant.name}: failed: {failures[variant.name]}")

        pool = ThreadPoolExecutor(len(walks))
        try:
            list((pool.map if self.cluster else map)(walk, plan.variants))
        finally:
            pool.shutdown(wait=False)
        return [step for done in walks.values() if not done.exception() for step in done.result()]

    def prices(self, plan: Plan, setting: Setting, measure: bool = True) -> Prices | None:
        """What convolutions cost in the first runtime. Measured once, so that reruns prune alike."""
        name, threads = setting.runtimes[0], plan.latency.threads

        def work(_: Path) -> dict[str, float]:
            from slimlab.deploy.timing_probe import measure_prices

            with self.store.timing_lock():
                return measure_prices(name, threads).model_dump(exclude_defaults=True)

        key = [name, threads, describe_machine(), source_digest("deploy.timing_probe")]
        entry = self.store.make("prices", key, work) if measure else self.store.find("prices", key)
        return Prices(**entry.content) if entry else None

    def _walk(
        self, plan: Plan, variant: VariantPlan, steps_of: Callable[[str], list[Step]], execute: bool
    ) -> Iterator[Step]:
        outputs: list[tuple[Path, str]] = []  # each file that a stage passed on, and its digest
        setting, stuck = variant.setting, False
        for stage in variant.stages:
            late: dict[str, Any] = {}
            if isinstance(stage, TrainingStage) and stage.as_long_as and not stage.epochs:
                late["epochs"] = trained_epochs(steps_of(stage.as_long_as))
            if _needs_prices(stage):
                late["prices"] = self.prices(plan, setting, measure=False)
            stage, stuck = stage.model_copy(update=late), stuck or None in late.values()
            key = {
                "code": [
                    source_digest(type(stage).__module__),
                    self.data.dataset.synthetic and source_digest("data.sugarcane", "data.scattered"),
                    setting.model.factory and file_digest(source_file(setting.model.factory)),
                ],
                "options": stage.recorded_options(),
                "setting": stage.depends_on(setting),
                "seed": setting.seed,
                "input": [digest for _, digest in outputs[-1:] + outputs[: stage.reads_origin]],
                "data": self.data.dataset.fingerprint,
            }
            entry = None if stuck else self.store.find(stage.name, key)
            if execute:
                origin, source = (outputs[0][0], outputs[-1][0]) if outputs else (None, None)
                entry = self._finish(
                    variant.name, Task(stage, key, setting, source, origin, self.device), entry
                )
            yield (step := Step(variant.name, stage, entry))
            stuck = entry is None
            if entry and (output := step.outcome.output):
                outputs.append((entry.folder / output, entry.digests[output]))

    def _finish(self, variant: str, task: Task, found: Entry | None) -> Entry:
        if found and found.folder in self._told:
            return found
        self._told.add(self.store.folder(task.stage.name, task.key))
        title = f"{variant}: {task.stage.name}"
        if self.cluster:  # several run at once, so none gets the bar
            entry, tell = found or self.cluster(task), lambda text: self.progress.note(f"{title}: {text}")
            self.store.used.add(entry.folder.name)
        else:
            self.progress.begin(title)
            entry, tell = found or run_here(self.store, self.data, self.progress, task), self.progress.end
        took = "cached" if found else f"{entry.content['seconds']:.0f} s"
        tell(f"{entry.content['outcome']['summary']} [{took}]")
        return entry


def _needs_prices(stage: Stage) -> bool:
    return isinstance(stage, Shrink) and bool(stage.latency) and not stage.prices
