"""After the stages: puts each variant's files under its name, measures them, and writes the results."""

import os
import platform
import shutil
from importlib.metadata import version
from pathlib import Path

from slimlab.core.files import file_digest, replacing, write_text
from slimlab.core.model_files import model_parts, model_size_bytes
from slimlab.metrics.latency import describe_machine
from slimlab.pipeline.measure import Subject, measure
from slimlab.pipeline.runner import Runner, Step
from slimlab.pipeline.store import Entry
from slimlab.report.comparison import compare_results
from slimlab.report.formats import render
from slimlab.report.results import RESULTS_NAME, DataFacts, Results, Row, StageFacts, VariantFacts

_PACKAGES = ("slimlab", "torch", "onnx", "onnxruntime", "openvino", "nncf")


def publish(runner: Runner, steps: list[Step], workdir: Path) -> Results:
    plan, dataset = runner.plan, runner.data.dataset
    models, reports = workdir / "checkpoints" / plan.name, workdir / "reports" / plan.name
    subjects = [Subject(s.variant, s.entry, file) for s in steps if s.entry for file in s.outcome.shippables]
    figures = measure(subjects, runner.data, plan.latency, runner.store, runner.progress)

    def hand_out(variant: str, entry: Entry | None, file: str) -> str:
        assert entry is not None
        for part in model_parts(entry.folder / file):
            _copy(part, models / variant / part.name, entry.digests[part.name])
        return Path(os.path.relpath((models / variant / file).resolve(), reports.resolve())).as_posix()

    rows = [
        Row(
            variant=subject.variant,
            dtype=subject.shippable.dtype,
            runtime=subject.shippable.runtime,
            file=hand_out(subject.variant, subject.entry, subject.shippable.file),
            size_bytes=model_size_bytes(subject.path),
            **measured,
        )
        for subject, measured in zip(subjects, figures, strict=True)
    ]
    variants = {}
    for variant in plan.variants:
        own = [step for step in steps if step.variant == variant.name]
        trainable = [step for step in own if step.stage.gives == "checkpoint"][-1]
        model = variant.setting.model
        variants[variant.name] = VariantFacts(
            model=model.model_dump() | {"pretrained": bool(model.pretrained)},
            image_size=variant.setting.image_size,
            seed=variant.setting.seed,
            checkpoint=hand_out(variant.name, trainable.entry, str(trainable.outcome.output)),
            stages=[_stage_facts(step) for step in own],
        )
    results = Results(
        name=plan.name,
        data=DataFacts(
            name=dataset.name,
            synthetic=dataset.synthetic,
            fingerprint=dataset.fingerprint,
            classes=dataset.classes,
            images={split: len(samples) for split, samples in dataset.splits.items()},
        ),
        machine=describe_machine(),
        versions={"python": platform.python_version()} | {name: version(name) for name in _PACKAGES},
        latency=plan.latency.model_dump(),
        rows=rows,
        variants=variants,
    )
    results.write(reports / RESULTS_NAME)
    write_text(reports / "table.md", render(compare_results([results]), "markdown"))
    return results


def _stage_facts(step: Step) -> StageFacts:
    assert step.entry is not None
    return StageFacts(
        stage=step.stage.name,
        summary=step.outcome.summary,
        seconds=step.entry.content["seconds"],
        options=step.stage.model_dump(),
        facts=step.outcome.facts,
    )


def _copy(source: Path, target: Path, digest: str) -> None:
    """A copy and not a link, so that nothing done to it can reach the store."""
    if not target.is_file() or file_digest(target) != digest:
        with replacing(target) as scratch:
            shutil.copyfile(source, scratch)
