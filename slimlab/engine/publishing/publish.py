"""After the stages: measures each variant's files, puts them under its name, and writes the results."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from slimlab.core.files import relative_path
from slimlab.data.dataset import Dataset
from slimlab.engine.library_versions import merged_versions, runtime_versions
from slimlab.engine.measure import ExportedFile, exported_files, measure_all
from slimlab.engine.publishing.model_versions import CachedFile, store_version
from slimlab.engine.publishing.report_files import ReportFiles
from slimlab.engine.publishing.run_outputs import run_outputs
from slimlab.engine.runner import Runner
from slimlab.engine.step import Step
from slimlab.recipe.plan import Plan, VariantPlan
from slimlab.results.file import DataFacts, Results, SearchFacts, StageFacts, VariantFacts
from slimlab.results.gate_options import GateOptions
from slimlab.results.row import Row
from slimlab.stages.base import CHECKPOINT_NAME


def publish(
    runner: Runner,
    plan: Plan,
    steps: list[Step],
    subjects: Sequence[ExportedFile] = (),
    search: SearchFacts | None = None,
    failed: dict[str, str] | None = None,
    recipe: str | None = None,
    force: bool = False,
) -> Results:
    """Measures the exported files, and writes `checkpoints/NAME` and `reports/NAME`.

    There is a row for each of `subjects`, or else for every exported file. `recipe` is what `search` found.
    With `force`, a user's file that is in the way is replaced.
    """
    failed = failed or {}
    measured = measure_all(runner, subjects or exported_files(steps), plan.latency)
    reports = runner.workdir / "reports" / plan.name
    finished = [variant for variant in plan.variants if variant.name not in failed]
    with runner.store.lock(f"publish-{plan.name}"):  # another run may have the same name
        outputs = run_outputs(plan, runner.workdir, force)
        folders = {}  # of each variant's version, relative to the results file
        variants = {}
        for variant in finished:
            own_steps = [step for step in steps if step.variant == variant.name]
            own_files = [one.file for one in measured if one.file.variant == variant.name]
            models = runner.workdir / "checkpoints" / plan.name / variant.name
            version = store_version(_files_of(own_steps, own_files), models, outputs, runner.progress)
            folders[variant.name] = relative_path(version, reports)
            variants[variant.name] = _variant_facts(variant, own_steps, folders[variant.name])

        rows = [one.row(folders[one.file.variant]) for one in measured]
        results = Results(
            name=plan.name,
            smoke=plan.smoke,
            data=_data_facts(runner.data.dataset),
            machine=runner.timings.device.describe(),
            versions=_library_versions(steps, rows),
            latency=plan.latency.model_dump(),
            rows=rows,
            variants=variants,
            search=search,
            failed=failed,
            gate=_gate_options(plan, reports),
            cached=sorted(runner.store.used),
        )
        boxes = [one.test.boxes for one in measured]
        ReportFiles(reports, outputs, runner.progress).write(results, recipe, runner.data.dataset, boxes)
    return results


def _files_of(steps: list[Step], exported: list[ExportedFile]) -> dict[str, CachedFile]:
    """What a variant publishes: its last checkpoint that can be trained, its exported files, and extras."""
    last_trainable = [step for step in steps if step.stage.gives == "checkpoint"][-1]
    named = [(last_trainable.finished_entry, CHECKPOINT_NAME)]
    for file in exported:
        named += [(file.entry, name) for name in file.part_names]
    for step in steps:
        for extra in step.outcome.extras:
            named += [(step.finished_entry, name) for name in step.finished_entry.files_of(extra)]
    return {name: CachedFile(entry.folder / name, entry.digests[name]) for entry, name in named}


def _variant_facts(variant: VariantPlan, steps: list[Step], folder: str) -> VariantFacts:
    setting = variant.setting
    changed_options = setting.model.portable().model_dump(exclude_defaults=True)
    return VariantFacts(
        model={"name": setting.model.name} | changed_options,
        image_size=setting.image_size,
        tiling=asdict(setting.tiling) if setting.tiling else None,
        seed=setting.seed,
        checkpoint=f"{folder}/{CHECKPOINT_NAME}",
        stages=[_stage_facts(step) for step in steps],
    )


def _stage_facts(step: Step) -> StageFacts:
    return StageFacts(
        stage=step.stage.name,
        summary=step.outcome.summary,
        seconds=step.seconds,
        entry=step.finished_entry.folder.name,
        options=step.stage.recorded_options(),
        facts=step.outcome.facts.as_json(),
    )


def _data_facts(dataset: Dataset) -> DataFacts:
    return DataFacts(
        name=dataset.name,
        synthetic=dataset.synthetic,
        fingerprint=dataset.fingerprint,
        test_fingerprint=dataset.split_fingerprint("test"),
        val_fingerprint=dataset.split_fingerprint("val"),
        classes=dataset.classes,
        left_out=dataset.left_out_counts(),
        images={split: len(samples) for split, samples in dataset.splits.items()},
    )


def _library_versions(steps: list[Step], rows: list[Row]) -> dict[str, str]:
    made_with = [step.outcome.facts.versions for step in steps]
    measured_with = runtime_versions(row.runtime for row in rows)  # the key of a measurement has these
    return merged_versions([*made_with, measured_with])


def _gate_options(plan: Plan, reports: Path) -> GateOptions | None:
    """The recipe's, with its baseline relative to the results file."""
    if not plan.gate or not plan.gate.baseline:
        return plan.gate
    baseline = relative_path(Path(plan.gate.baseline), reports)
    return plan.gate.model_copy(update={"baseline": baseline})
