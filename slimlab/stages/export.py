"""`export`: writes the FP32 ONNX file, and its form for each runtime that reads another."""

import tempfile
from pathlib import Path
from typing import Any

from slimlab.core.errors import InputError
from slimlab.data.dataset import Dataset
from slimlab.deploy.options import ExportOptions
from slimlab.deploy.runtimes import check_available, runtime
from slimlab.models.spec import ModelCard
from slimlab.stages.base import Job, Outcome, Setting, Shippable, Stage


class Export(Stage, ExportOptions):
    name = "export"
    takes = ("checkpoint", "fused checkpoint")
    gives = "ONNX file"

    def depends_on(self, setting: Setting) -> Any:
        return setting.runtimes

    def check(self, setting: Setting, dataset: Dataset) -> None:
        for name in setting.runtimes:
            check_available(name)
        is_two_stage = setting.model.family == "faster-rcnn"
        if "ncnn" in setting.runtimes and (self.nms or self.dynamic_batch or is_two_stage):
            raise InputError("runtime 'ncnn' has no NMS layer and no batches, so no Faster R-CNN either")
        if setting.model.factory:  # ours are known to export
            from slimlab.deploy.export import export_onnx
            from slimlab.models.detector import Detector

            card = ModelCard(
                spec=setting.model.portable(), classes=dataset.classes, image_size=setting.image_size
            )
            with tempfile.TemporaryDirectory() as folder:
                export_onnx(Detector(card), Path(folder, "trial.onnx"), self)

    def run(self, job: Job) -> Outcome:
        from slimlab.deploy.export import export_onnx

        errors = export_onnx(job.load(), file := job.folder / "fp32.onnx", self)
        shippables = [
            Shippable(runtime(name).from_onnx(file, job.folder, "fp32").name, "fp32", name)
            for name in job.setting.runtimes
        ]
        return Outcome(f"outputs agree to {max(errors.values()):.0e}", errors, file.name, shippables)
