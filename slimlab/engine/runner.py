"""Walks a plan: takes each stage from the store or has it run."""

import math
import re
import tempfile
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from slimlab.core.errors import InputError, SlimlabError
from slimlab.core.files import file_digest
from slimlab.core.progress import Progress
from slimlab.data.dataset import SPLITS, Dataset
from slimlab.data.resized import ResizedDataset
from slimlab.devices.base import Device
from slimlab.devices.this_machine import THIS_MACHINE
from slimlab.engine.source_digest import source_digest
from slimlab.engine.step import StageRecord, Step, facts_of
from slimlab.engine.store import STORE_FOLDER, Entry, Store
from slimlab.engine.timings import Timings
from slimlab.engine.workers import Task, Worker, run_here
from slimlab.metrics.prices import Prices
from slimlab.models.factories import source_file
from slimlab.recipe.plan import Plan, VariantPlan
from slimlab.stages.base import Setting, Stage
from slimlab.stages.facts import EpochFacts
from slimlab.stages.fitting import TrainingStage
from slimlab.stages.shrink import Shrink, priced_runtime
from slimlab.targets.table import target_named
from slimlab.training.ranks import rank, world_size


class _Output(NamedTuple):
    """A file that a stage passed on."""

    path: Path
    digest: str


def trained_epochs(steps: list[Step]) -> int | None:
    """Of all the stages together. None if one has yet to run."""
    own = [step for step in steps if isinstance(step.stage, TrainingStage)]
    if not all(step.entry for step in own):
        return None
    return max(1, math.ceil(sum(facts.epochs for facts in facts_of(own, EpochFacts)) - 0.5))


class Runner:
    def __init__(
        self,
        dataset: Dataset,
        workdir: Path,
        device: str,
        progress: Progress,
        timed_on: Device = THIS_MACHINE,
    ) -> None:
        """`device` is torch's, for training. Refuses a bad one, or a bad data set."""
        if not re.fullmatch(r"auto|cpu|cuda(:(0|[1-9]\d?))?", device):
            raise InputError(f"unknown device '{device}'; choose from auto, cpu, cuda, cuda:N")
        if ":" in device and world_size() > 1:
            raise InputError(f"device '{device}': under torchrun each process takes its own GPU; use 'cuda'")
        if device.startswith("cuda"):
            from slimlab.training.hardware import choose_device

            choose_device(device)
        progress = Progress() if rank() else progress
        self.workdir = workdir
        self.device = device
        self.progress = progress
        self.store = Store(workdir / STORE_FOLDER)
        self.timings = Timings(self.store, timed_on)
        self.data = ResizedDataset(dataset)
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
                self.prices(plan, variant.setting, replaceable=True)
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

    def prices(self, plan: Plan, setting: Setting, replaceable: bool = False) -> Prices:
        return self.timings.prices(
            target_named(setting.target), priced_runtime(setting), plan.latency.threads, replaceable
        )

    def _walk(
        self, plan: Plan, variant: VariantPlan, steps_of: Callable[[str], list[Step]], execute: bool
    ) -> Iterator[Step]:
        outputs: list[_Output] = []
        setting = variant.setting
        inputs_exist = True
        for planned in variant.stages:
            late = self._late_options(plan, setting, planned, steps_of)
            stage = planned.model_copy(update=late)
            key = self._key(stage, setting, outputs)
            key_is_known = inputs_exist and None not in late.values()
            entry = self.store.find(stage.name, key) if key_is_known else None
            if execute:
                source = outputs[-1].path if outputs else None
                origin = outputs[0].path if outputs else None
                task = Task(stage, key, setting, source, origin, self.device)
                entry = self._finish(variant.name, task, entry)
            step = Step(variant.name, stage, entry)
            yield step
            inputs_exist = entry is not None
            file = step.outcome.output if entry else None
            if entry and file:
                outputs.append(_Output(entry.folder / file, entry.digests[file]))

    def _late_options(
        self, plan: Plan, setting: Setting, stage: Stage, steps_of: Callable[[str], list[Step]]
    ) -> dict[str, Any]:
        """Options that come from other work. A value is None while that work is still to do."""
        late: dict[str, Any] = {}
        if isinstance(stage, TrainingStage) and stage.as_long_as and not stage.epochs:
            late["epochs"] = trained_epochs(steps_of(stage.as_long_as))
        if _needs_prices(stage):
            late["prices"] = self.timings.known_prices(
                target_named(setting.target), priced_runtime(setting), plan.latency.threads
            )
        return late

    def _key(self, stage: Stage, setting: Setting, outputs: list[_Output]) -> dict[str, Any]:
        inputs = outputs[-1:]
        if stage.reads_origin:
            inputs += outputs[:1]
        return {
            "code": [
                source_digest(type(stage).__module__),
                self.data.dataset.synthetic
                and source_digest("data.synthetic.sugarcane", "data.synthetic.small_objects"),
                setting.model.factory and file_digest(source_file(setting.model.factory)),
            ],
            "options": stage.recorded_options(),
            "setting": stage.depends_on(setting),
            "seed": setting.seed,
            "input": [output.digest for output in inputs],
            "data": self.data.dataset.fingerprint,
        }

    def _finish(self, variant: str, task: Task, found: Entry | None) -> Entry:
        if found and found.folder in self._told:
            return found
        self._told.add(self.store.folder(task.stage.name, task.key))
        title = f"{variant}: {task.stage.name}"
        if self.cluster:  # several run at once, so none gets the bar
            entry = found or self.cluster(task)
            self.store.used.add(entry.folder.name)
            self.progress.note(f"{title}: {_summary(entry, was_cached=found is not None)}")
        else:
            self.progress.begin(title)
            entry = found or run_here(self.store, self.data, self.progress, task)
            self.progress.end(_summary(entry, was_cached=found is not None))
        return entry


def _summary(entry: Entry, was_cached: bool) -> str:
    record = StageRecord.model_validate(entry.content)
    took = "cached" if was_cached else f"{record.seconds:.0f} s"
    return f"{record.summary} [{took}]"


def _needs_prices(stage: Stage) -> bool:
    return isinstance(stage, Shrink) and bool(stage.latency) and not stage.prices
