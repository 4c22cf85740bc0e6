"""`export`: writes the FP32 ONNX file, and its form for each runtime that reads another."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from slimlab.core.errors import InputError, SlimlabError
from slimlab.data.dataset import Dataset
from slimlab.models.spec import ModelCard, ModelSpec
from slimlab.stages.base import Artifact, Job, Outcome, Setting, Stage
from slimlab.stages.facts import Facts
from slimlab.targets.options import ExportOptions
from slimlab.targets.runtimes import check_convertible, runtime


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
        return setting.runtimes

    def check(self, setting: Setting, dataset: Dataset) -> None:
        for name in setting.runtimes:
            check_convertible(name)
        self.check_runs_in(setting.runtimes, setting.model)
        self.try_out(setting.runtimes, setting, dataset)

    def check_runs_in(self, runtimes: Sequence[str], model: ModelSpec) -> None:
        if "ncnn" not in runtimes:
            return
        if self.nms or self.dynamic_batch:
            raise InputError("runtime 'ncnn' has no NMS layer and no batches; export without them")
        if model.is_comparison_only:
            raise InputError(f"runtime 'ncnn' lacks layers that {model.name} needs; choose another runtime")

    def try_out(self, runtimes: Sequence[str], setting: Setting, dataset: Dataset) -> None:
        """Exports the untrained model, and loads it. Built-in models on the CPU are known to work."""
        on_a_provider = any(":" in name for name in runtimes)
        if not setting.model.factory and not on_a_provider:
            return
        from slimlab.models.detector import Detector
        from slimlab.targets.onnx.export import export_onnx

        spec = setting.model.portable()
        card = ModelCard(spec=spec, classes=dataset.classes, image_size=setting.image_size)
        with tempfile.TemporaryDirectory() as scratch:
            file = Path(scratch, "fp32.onnx")
            export_onnx(Detector(card), file, self)
            for name in runtimes:
                try:
                    converted = runtime(name).from_onnx(file, file.parent, "fp32")
                    runtime(name).load(converted, 1)
                except SlimlabError as error:
                    cause = str(error).rpartition(scratch)[2].lstrip("/\\")
                    raise InputError(f"runtime '{name}' cannot run this model: {cause}") from None

    def run(self, job: Job) -> Outcome:
        from slimlab.targets.onnx.export import export_onnx

        file = job.folder / "fp32.onnx"
        errors = export_onnx(job.load(), file, self)
        artifacts = [
            Artifact(runtime(name).from_onnx(file, job.folder, "fp32").name, "fp32", name)
            for name in job.setting.runtimes
        ]
        return Outcome(
            f"outputs agree to {max(errors.values()):.0e}",
            ExportFacts.model_validate(errors),
            file.name,
            artifacts,
        )
