"""`export`: writes the FP32 ONNX file, and its form for each runtime that reads another."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from slimlab.core.errors import InputError, SlimlabError
from slimlab.data.dataset import Dataset
from slimlab.inference.model_files import ONNX
from slimlab.inference.runtimes import load_session, provider_of
from slimlab.models.spec import ModelCard
from slimlab.stages.base import Artifact, Job, Outcome, Setting, Stage
from slimlab.stages.facts import Facts
from slimlab.targets.base import Converter
from slimlab.targets.options import ExportOptions
from slimlab.targets.table import target_named

EXPORTED_NAME = ONNX.file_name("fp32")


class ExportFacts(Facts):
    # How far each step moved the model's outputs.
    export_error: float
    simplify_error: float


class Export(Stage, ExportOptions):
    name = "export"
    facts_type = ExportFacts
    takes = ("checkpoint", "fused checkpoint")
    gives = "ONNX file"

    def depends_on(self, setting: Setting) -> Any:
        return [setting.target, setting.runtimes]

    def check(self, setting: Setting, dataset: Dataset) -> None:
        target = target_named(setting.target)
        for runtime in setting.runtimes:
            target.check_installed(runtime)
        target.check_export(setting.runtimes, self, setting.model)
        self.try_out(setting.runtimes, setting, dataset)

    def try_out(self, runtimes: Sequence[str], setting: Setting, dataset: Dataset) -> None:
        """Exports the untrained model and loads it in each runtime, unless that is known to work."""
        if _is_known_to_work(runtimes, setting):
            return
        from slimlab.models.detector import Detector
        from slimlab.targets.onnx.export import export_onnx

        target = target_named(setting.target)
        card = {
            "spec": setting.model.portable(),
            "classes": dataset.classes,
            "image_size": setting.image_size,
        }
        model = Detector(ModelCard.model_validate(card))
        with tempfile.TemporaryDirectory() as scratch:
            exported = Path(scratch, EXPORTED_NAME)
            export_onnx(model, exported, self)
            for runtime in runtimes:
                try:
                    _convert_and_load(exported, target.converter(runtime), runtime)
                except SlimlabError as error:
                    cause = str(error).rpartition(scratch)[2].lstrip("/\\")  # without the scratch folder
                    raise InputError(f"runtime '{runtime}' cannot run this model: {cause}") from None

    def run(self, job: Job) -> Outcome:
        from slimlab.targets.onnx.export import export_onnx

        exported = job.folder / EXPORTED_NAME
        errors = export_onnx(job.load(), exported, self)

        target = target_named(job.setting.target)
        artifacts = []
        for runtime in job.setting.runtimes:
            converted = target.converter(runtime).convert(exported, job.folder, "fp32")
            artifacts.append(Artifact(converted.name, "fp32", runtime))
        summary = f"outputs agree to {max(errors.values()):.0e}"
        return Outcome(summary, ExportFacts.model_validate(errors), exported.name, artifacts)


def _is_known_to_work(runtimes: Sequence[str], setting: Setting) -> bool:
    """It is for a built-in model, on the CPU, in runtimes that refuse no operator."""
    target = target_named(setting.target)
    on_a_provider = any(provider_of(runtime) for runtime in runtimes)
    refuses_operators = any(target.converter(runtime).refused_operators for runtime in runtimes)
    return not (setting.model.factory or on_a_provider or refuses_operators)


def _convert_and_load(exported: Path, converter: Converter, runtime: str) -> None:
    from slimlab.targets.onnx.graph import read_onnx

    operators = {node.op_type for node in read_onnx(exported).graph.node}
    refused = sorted(operators & converter.refused_operators)
    if refused:
        raise InputError(f"it has no operator {' or '.join(refused)}")
    converted = converter.convert(exported, exported.parent, "fp32")
    load_session(converted, runtime, threads=1)
