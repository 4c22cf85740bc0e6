"""After the stages: measures each variant's files, puts them under its name, and writes the results."""

import platform
from collections.abc import Sequence
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

from slimlab.core.files import OUTPUT_MARK, claim_folder, relative_path, write_text
from slimlab.core.fonts import font_notes
from slimlab.core.model_files import model_parts
from slimlab.core.progress import Progress
from slimlab.deploy.runtimes import runtime_version
from slimlab.metrics.latency import describe_machine
from slimlab.pipeline.handout import hand_out, write_results
from slimlab.pipeline.measure import Subject, measure_all, subjects_of
from slimlab.pipeline.plan import Plan, VariantPlan
from slimlab.pipeline.runner import Runner, Step
from slimlab.report.comparison import ComparedRun, compare_results
from slimlab.report.examples import write_examples
from slimlab.report.formats import render
from slimlab.report.results import DataFacts, Results, Row, SearchFacts, StageFacts, VariantFacts
from slimlab.stages.base import CHECKPOINT_NAME

PAGE_NAME = "report.html"
_PACKAGES = ("slimlab", "torch", "onnx", "nncf")


def publish(
    runner: Runner,
    plan: Plan,
    steps: list[Step],
    subjects: Sequence[Subject] = (),
    search: SearchFacts | None = None,
    failed: dict[str, str] | None = None,
) -> Results:
    """There is a row for each of `subjects`, or else for every exported file."""
    subjects = subjects or subjects_of(steps)
    measured = measure_all(runner, subjects, plan.latency)
    with runner.store.lock(f"publish-{plan.name}"):  # another run may have the same name
        return _write(runner, plan, steps, list(zip(subjects, measured, strict=True)), search, failed or {})


def _write(
    runner: Runner,
    plan: Plan,
    steps: list[Step],
    measured: list[tuple[Subject, tuple[dict[str, Any], list[Any]]]],
    search: SearchFacts | None,
    failed: dict[str, str],
) -> Results:
    dataset, reports = runner.data.dataset, runner.workdir / "reports" / plan.name
    folders, variants = {}, {}
    for variant in (one for one in plan.variants if one.name not in failed):
        own = [step for step in steps if step.variant == variant.name]
        folder = runner.workdir / "checkpoints" / plan.name / variant.name
        files = _files_of(own, [subject for subject, _ in measured if subject.variant == variant.name])
        folders[variant.name] = relative_path(hand_out(files, folder), reports)
        variants[variant.name] = _variant_facts(variant, own, f"{folders[variant.name]}/{CHECKPOINT_NAME}")
    rows = [
        Row(**asdict(subject.shippable) | figures, variant=subject.variant)
        for subject, (figures, _) in measured
    ]
    for row in rows:
        row.file = f"{folders[row.variant]}/{row.file}"

    gate = plan.gate
    if gate and gate.baseline:
        gate = gate.model_copy(update={"baseline": relative_path(Path(gate.baseline), reports)})
    results = Results(
        name=plan.name,
        data=DataFacts(
            name=dataset.name,
            synthetic=dataset.synthetic,
            fingerprint=dataset.fingerprint,
            test_fingerprint=dataset.test_fingerprint,
            classes=dataset.classes,
            images={split: len(samples) for split, samples in dataset.splits.items()},
        ),
        machine=describe_machine(),
        versions={"python": platform.python_version()}
        | {name: version(name) for name in _PACKAGES}
        | {row.runtime.partition(":")[0]: runtime_version(row.runtime) for row in rows},
        latency=plan.latency.model_dump(),
        rows=rows,
        variants=variants,
        search=search,
        failed=failed,
        gate=gate,
        cached=sorted(runner.store.used),
    )
    if write_results(results, reports):
        (reports / PAGE_NAME).unlink(missing_ok=True)  # so that an interruption leaves no stale page
    (run,) = compare_results([results])
    write_text(reports / "table.md", render([run], "markdown"))
    if not (reports / PAGE_NAME).exists():
        write_examples(run, dataset.split("test"), [boxes for _, (_, boxes) in measured])
        _write_page(run, dataset.classes, runner.progress)
    return results


def _files_of(steps: list[Step], subjects: list[Subject]) -> dict[Path, str]:
    """The last checkpoint that can be trained and the exported files, with their digests."""
    entry = [step.entry for step in steps if step.stage.gives == "checkpoint"][-1]
    assert entry is not None
    exported = {part: s.entry.digests[part.name] for s in subjects for part in model_parts(s.path)}
    return {entry.folder / CHECKPOINT_NAME: entry.digests[CHECKPOINT_NAME]} | exported


def _write_page(run: ComparedRun, classes: list[str], progress: Progress) -> None:
    from slimlab.report.page import render_page

    for note in font_notes([*classes, *run.results.variants]):
        progress.note(note)
    progress.begin("report")
    claim_folder(figures := run.results.path.with_name("figures"))
    if (figures / OUTPUT_MARK).exists():
        for stale in [*figures.glob("*.svg"), *figures.glob("*.png")]:
            stale.unlink()
    write_text(page := figures.with_name(PAGE_NAME), render_page([run], figures))
    progress.end(str(page))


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
                seconds=step.entry.content["seconds"],
                entry=step.entry.folder.name,
                options=step.stage.recorded_options(),
                facts=step.outcome.facts,
            )
            for step in steps
            if step.entry
        ],
    )
