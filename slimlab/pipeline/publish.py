"""After the stages: measures each variant's files, puts them under its name, and writes the results."""

import os
import platform
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from slimlab.core.files import OUTPUT_MARK, claim_folder, write_text
from slimlab.core.fonts import font_notes
from slimlab.core.model_files import model_parts
from slimlab.metrics.latency import describe_machine
from slimlab.pipeline.handout import hand_out, write_results
from slimlab.pipeline.measure import Subject, change_intervals, score, subjects_of, time_together
from slimlab.pipeline.plan import Plan, VariantPlan
from slimlab.pipeline.runner import Runner, Step
from slimlab.pipeline.store import Entry
from slimlab.report.comparison import compare_results
from slimlab.report.examples import write_examples
from slimlab.report.formats import render
from slimlab.report.results import BASELINE, DataFacts, Results, Row, SearchFacts, StageFacts, VariantFacts

PAGE_NAME = "report.html"
_PACKAGES = ("slimlab", "torch", "onnx", "onnxruntime", "openvino", "nncf")


def publish(
    runner: Runner,
    plan: Plan,
    steps: list[Step],
    subjects: Sequence[Subject] = (),
    search: SearchFacts | None = None,
) -> Results:
    """There is a row for each of `subjects`, or else for every exported file."""
    subjects, dataset, progress = subjects or subjects_of(steps), runner.data.dataset, runner.progress
    reports = runner.workdir / "reports" / plan.name

    def relative(path: Path) -> str:
        return Path(os.path.relpath(path.resolve(), reports.resolve())).as_posix()

    progress.begin("measuring")
    scores: list[Entry] = []
    for subject in subjects:
        progress.update(len(scores), len(subjects) + 1, f"{subject.variant} {subject.shippable.dtype}")
        score(runner, subject, "val")
        scores.append(score(runner, subject, "test"))
    progress.update(len(subjects), len(subjects) + 1, "latency")
    times = time_together(runner, subjects, plan.latency)
    progress.end(f"{len(subjects)} files and runtimes, on {len(dataset.split('test'))} test images")

    folders, variants = {}, {}
    for variant in plan.variants:
        own = [step for step in steps if step.variant == variant.name]
        trainable = [step for step in own if step.stage.gives == "checkpoint"][-1]
        assert trainable.entry is not None
        files = [(trainable.entry, trainable.entry.folder / str(trainable.outcome.output))]
        files += [
            (s.entry, part) for s in subjects if s.variant == variant.name for part in model_parts(s.path)
        ]
        digests = {path: entry.digests[path.name] for entry, path in files}
        folders[variant.name] = hand_out(digests, runner.workdir / "checkpoints" / plan.name / variant.name)
        variants[variant.name] = _variant_facts(
            variant, own, relative(folders[variant.name] / files[0][1].name)
        )

    pairs = list(zip(subjects, scores, strict=True))
    baselines = {
        s.shippable.runtime: e for s, e in pairs if (s.variant, s.shippable.dtype) == (BASELINE, "fp32")
    }
    rows = []
    for (subject, entry), latency in zip(pairs, times.content, strict=True):
        name, file = subject.shippable.runtime, relative(folders[subject.variant] / subject.shippable.file)
        figures: dict[str, Any] = entry.content["figures"] | latency
        figures |= {
            f"val_{key}": score(runner, subject, "val").content["figures"][key] for key in ("ap50", "ap")
        }
        figures |= change_intervals(entry, baselines[name]) if name in baselines else {}
        rows.append(
            Row(variant=subject.variant, dtype=subject.shippable.dtype, runtime=name, file=file, **figures)
        )

    gate = plan.gate
    if gate and gate.baseline:
        gate = gate.model_copy(update={"baseline": relative(Path(gate.baseline))})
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
        versions={"python": platform.python_version()} | {name: version(name) for name in _PACKAGES},
        latency=plan.latency.model_dump(),
        rows=rows,
        variants=variants,
        search=search,
        gate=gate,
        cached=sorted(runner.store.used),
    )
    is_new = write_results(results, reports)
    runs = compare_results([results])
    write_text(reports / "table.md", render(runs, "markdown"))
    if is_new or not (reports / PAGE_NAME).exists():
        from slimlab.report.page import render_page

        (reports / PAGE_NAME).unlink(missing_ok=True)  # so that an interruption leaves no stale page
        for note in font_notes([*dataset.classes, *variants]):
            progress.note(note)
        progress.begin("report")
        write_examples(runs[0], dataset.split("test"), [entry.content["boxes"] for entry in scores])
        figures_folder = reports / "figures"
        claim_folder(figures_folder)
        for stale in figures_folder.glob("*.[sp][vn]g") if (figures_folder / OUTPUT_MARK).exists() else ():
            stale.unlink()
        write_text(reports / PAGE_NAME, render_page(runs, figures_folder))
        progress.end(str(reports / PAGE_NAME))
    return results


def _variant_facts(variant: VariantPlan, steps: list[Step], checkpoint: str) -> VariantFacts:
    setting = variant.setting
    return VariantFacts(
        model=setting.model.model_dump() | {"pretrained": bool(setting.model.pretrained)},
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
