"""After the stages: measures each variant's files, puts them under its name, and writes the results."""

from collections.abc import Sequence
from pathlib import Path

from slimlab.core.files import relative_path
from slimlab.core.outputs import Outputs
from slimlab.engine.library_versions import merged_versions, runtime_versions
from slimlab.engine.measure import ExportedFile, Measurement, exported_files, measure_all
from slimlab.engine.publishing.model_versions import CachedFile, store_version
from slimlab.engine.publishing.report_files import ReportFiles
from slimlab.engine.publishing.run_outputs import run_outputs
from slimlab.engine.runner import Runner
from slimlab.engine.step import Step
from slimlab.recipe.plan import Plan, VariantPlan
from slimlab.results.file import DataFacts, Results, SearchFacts, StageFacts, VariantFacts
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
    """There is a row for each of `subjects`, or else for every exported file.

    `recipe` is what `search` found. With `force`, a user's file that is in the way is replaced.
    """
    subjects = subjects or exported_files(steps)
    measured = measure_all(runner, subjects, plan.latency)
    boxes = [measurement.test.boxes for measurement in measured]
    reports = runner.workdir / "reports" / plan.name
    with runner.store.lock(f"publish-{plan.name}"):  # another run may have the same name
        outputs = run_outputs(plan, runner.workdir, force)
        results = _results(runner, plan, steps, measured, failed or {}, outputs)
        results.search = search
        ReportFiles(reports, outputs, runner.progress).write(results, recipe, runner.data.dataset, boxes)
    return results


def _results(
    runner: Runner,
    plan: Plan,
    steps: list[Step],
    measured: list[Measurement],
    failed: dict[str, str],
    outputs: Outputs,
) -> Results:
    """Hands out each variant's files, and describes them."""
    dataset = runner.data.dataset
    reports = runner.workdir / "reports" / plan.name
    folders = {}
    variants = {}
    for variant in plan.variants:
        if variant.name in failed:
            continue
        own_steps = [step for step in steps if step.variant == variant.name]
        own_subjects = [one.file for one in measured if one.file.variant == variant.name]
        folder = runner.workdir / "checkpoints" / plan.name / variant.name
        version_folder = store_version(_files_of(own_steps, own_subjects), folder, outputs, runner.progress)
        folders[variant.name] = relative_path(version_folder, reports)
        checkpoint = f"{folders[variant.name]}/{CHECKPOINT_NAME}"
        variants[variant.name] = _variant_facts(variant, own_steps, checkpoint)
    rows = [one.row(folders[one.file.variant]) for one in measured]

    gate = plan.gate
    if gate and gate.baseline:
        gate = gate.model_copy(update={"baseline": relative_path(Path(gate.baseline), reports)})
    made_with = [step.outcome.facts.versions for step in steps]
    measured_with = runtime_versions(row.runtime for row in rows)  # the key of a measurement has these
    return Results(
        name=plan.name,
        smoke=plan.smoke,
        data=DataFacts(
            name=dataset.name,
            synthetic=dataset.synthetic,
            fingerprint=dataset.fingerprint,
            test_fingerprint=dataset.split_fingerprint("test"),
            val_fingerprint=dataset.split_fingerprint("val"),
            classes=dataset.classes,
            left_out=dataset.left_out_counts(),
            images={split: len(samples) for split, samples in dataset.splits.items()},
        ),
        machine=runner.timings.device.describe(),
        versions=merged_versions([*made_with, measured_with]),
        latency=plan.latency.model_dump(),
        rows=rows,
        variants=variants,
        failed=failed,
        gate=gate,
        cached=sorted(runner.store.used),
    )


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


def _variant_facts(variant: VariantPlan, steps: list[Step], checkpoint: str) -> VariantFacts:
    setting = variant.setting
    return VariantFacts(
        model={"name": setting.model.name}
        | setting.model.portable().model_dump(exclude_defaults=True, exclude={"layers"}),
        image_size=setting.image_size,
        tiling=setting.input_facts()[1],
        seed=setting.seed,
        checkpoint=checkpoint,
        stages=[
            StageFacts(
                stage=step.stage.name,
                summary=step.outcome.summary,
                seconds=step.seconds,
                entry=step.entry.folder.name,
                options=step.stage.recorded_options(),
                facts=step.outcome.facts.as_json(),
            )
            for step in steps
            if step.entry
        ],
    )
