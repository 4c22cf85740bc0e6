"""Walks a plan: takes each stage from the store or has it run."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.core.progress import Progress
from slimlab.data.dataset import SPLITS, Dataset
from slimlab.data.resized import ResizedDataset
from slimlab.devices.base import Device
from slimlab.devices.this_machine import THIS_MACHINE
from slimlab.engine.keys import StageInputs, stage_key
from slimlab.engine.scheduling import StepsOf, VariantScheduler
from slimlab.engine.step import Step, trained_epochs
from slimlab.engine.store import STORE_FOLDER, Entry, Store
from slimlab.engine.stored_splits import keep_splits
from slimlab.engine.timings import Timings
from slimlab.engine.workdir import make_writable_folders, run_at_work
from slimlab.engine.workers import Task, Worker, run_here
from slimlab.metrics.prices import Prices
from slimlab.recipe.plan import Plan, VariantPlan
from slimlab.stages.base import Setting, Stage
from slimlab.stages.fitting import TrainingStage
from slimlab.stages.shrink import Shrink, priced_runtime
from slimlab.targets.table import target_named
from slimlab.training.ranks import rank, world_size


class Runner:
    """Runs plans on one data set, in one work folder."""

    def __init__(
        self,
        dataset: Dataset,
        workdir: Path,
        device: str,
        progress: Progress,
        timed_on: Device = THIS_MACHINE,
    ) -> None:
        """`device` is torch's, for training. Refuses a bad one, or a bad data set."""
        _check_device(device)
        self.workdir = workdir
        self.device = device
        self.progress = progress if rank() == 0 else Progress()
        self.store = Store(workdir / STORE_FOLDER)
        self.timings = Timings(self.store, timed_on)
        self.data = ResizedDataset(dataset)
        self.cluster: Worker | None = None
        self._reported: set[Path] = set()  # the entries that the user has been told of
        _report_dataset(dataset, self.progress)

    def preview(self, plan: Plan) -> list[Step]:
        """All steps, with the entries of cached ones. Checks the others, but runs and writes nothing."""
        steps: dict[str, list[Step]] = {}
        for variant in plan.variants:
            steps[variant.name] = self._look_up_variant(plan, variant, steps.__getitem__)
            for step in steps[variant.name]:
                if step.entry is None:
                    self._check(step.stage, variant.setting)
        return [step for own_steps in steps.values() for step in own_steps]

    @contextmanager
    def at_work(self, plan: Plan) -> Iterator[None]:
        """Raises whatever can be foreseen, makes the output folders, and keeps cleaning away meanwhile."""
        self.preview(plan)
        models = self.workdir / "checkpoints" / plan.name
        reports = self.workdir / "reports" / plan.name
        make_writable_folders(self.store.root, models, reports)
        with run_at_work(self.store):
            keep_splits(self.data.dataset, self.store)
            yield

    def execute(self, plan: Plan, failures: dict[str, str] | None = None) -> list[Step]:
        """Runs what is not cached. With `failures`, a failed variant is entered there, and others go on."""
        for variant in plan.variants:  # timed now, while no stage is running
            if any(_needs_prices(stage) for stage in variant.stages):
                self.prices(plan, variant.setting, replaceable=True)
        scheduler = VariantScheduler(plan.variants, failures, self.progress)
        return scheduler.run(partial(self._run_variant, plan), side_by_side=self.cluster is not None)

    def prices(self, plan: Plan, setting: Setting, replaceable: bool = False) -> Prices:
        """What convolutions cost in the runtime that `shrink` aims at."""
        target = target_named(setting.target)
        return self.timings.prices(target, priced_runtime(setting), plan.latency.threads, replaceable)

    def _look_up_variant(self, plan: Plan, variant: VariantPlan, steps_of: StepsOf) -> list[Step]:
        """After the first stage that has yet to run, no input is known, and so no key is."""
        steps = []
        inputs: StageInputs | None = StageInputs()
        for planned in variant.stages:
            stage, is_complete = self._with_late_options(planned, plan, variant.setting, steps_of)
            entry = None
            if inputs and is_complete:
                key = stage_key(stage, variant.setting, inputs, self.data.dataset)
                entry = self.store.find(stage.name, key.as_json())
            step = Step(variant.name, stage, entry)
            steps.append(step)
            inputs = inputs.after(step) if inputs and entry else None
        return steps

    def _run_variant(self, plan: Plan, variant: VariantPlan, steps_of: StepsOf) -> list[Step]:
        steps = []
        inputs = StageInputs()
        for planned in variant.stages:
            stage, _ = self._with_late_options(planned, plan, variant.setting, steps_of)
            key = stage_key(stage, variant.setting, inputs, self.data.dataset)
            step = self._run_step(variant.name, Task(stage, key, variant.setting, inputs, self.device))
            steps.append(step)
            inputs = inputs.after(step)
        return steps

    def _with_late_options(
        self, stage: Stage, plan: Plan, setting: Setting, steps_of: StepsOf
    ) -> tuple[Stage, bool]:
        """Fills in the options that come from other work. Also tells whether all of that work is done."""
        late: dict[str, int | Prices | None] = {}
        if isinstance(stage, TrainingStage) and stage.as_long_as and not stage.epochs:
            late["epochs"] = trained_epochs(steps_of(stage.as_long_as))
        if _needs_prices(stage):
            target = target_named(setting.target)
            late["prices"] = self.timings.known_prices(target, priced_runtime(setting), plan.latency.threads)
        is_complete = all(value is not None for value in late.values())
        return stage.model_copy(update=late), is_complete

    def _check(self, stage: Stage, setting: Setting) -> None:
        stage.check(setting, self.data.dataset)
        for split in SPLITS:  # a damaged test photo must not turn up after the training
            self.data.get(split, setting.image_size, setting.tiling)

    def _run_step(self, variant: str, task: Task) -> Step:
        """Takes the stage from the cache or runs it. The user hears of a shared stage only once."""
        key = task.key.as_json()
        cached = self.store.find(task.stage.name, key)
        if cached and cached.folder in self._reported:
            return Step(variant, task.stage, cached)
        self._reported.add(self.store.folder(task.stage.name, key))

        title = f"{variant}: {task.stage.name}"
        if not self.cluster:  # on a cluster several run at once, so none gets the bar
            self.progress.begin(title)
        step = Step(variant, task.stage, cached or self._run_task(task))
        took = "cached" if cached else f"{step.seconds:.0f} s"
        summary = f"{step.outcome.summary} [{took}]"
        if self.cluster:
            self.progress.note(f"{title}: {summary}")
        else:
            self.progress.end(summary)
        return step

    def _run_task(self, task: Task) -> Entry:
        if not self.cluster:
            return run_here(self.store, self.data, self.progress, task)
        entry = self.cluster(task)
        self.store.used.add(entry.folder.name)
        return entry


def _check_device(device: str) -> None:
    if not re.fullmatch(r"auto|cpu|cuda(:(0|[1-9]\d?))?", device):
        raise InputError(f"unknown device '{device}'; choose from auto, cpu, cuda, cuda:N")
    if ":" in device and world_size() > 1:
        raise InputError(f"device '{device}': under torchrun each process takes its own GPU; use 'cuda'")
    if device.startswith("cuda"):
        from slimlab.training.hardware import choose_device

        choose_device(device)


def _report_dataset(dataset: Dataset, progress: Progress) -> None:
    for note in dataset.notes:
        progress.note(note)
    name = f"{dataset.name} (synthetic)" if dataset.synthetic else dataset.name
    counts = ", ".join(f"{len(dataset.split(split))} {split}" for split in SPLITS)
    progress.note(f"{name}: {counts} images")


def _needs_prices(stage: Stage) -> bool:
    return isinstance(stage, Shrink) and stage.latency is not None and stage.prices is None
