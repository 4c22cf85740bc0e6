"""`export`: writes the FP32 ONNX file."""

from typing import Any

from slimlab.stages.base import Job, Outcome, Setting, Shippable, Stage


class Export(Stage):
    name = "export"
    version = 2
    takes = ("checkpoint", "fused checkpoint")
    gives = "ONNX file"

    def depends_on(self, setting: Setting) -> Any:
        return setting.runtimes

    def run(self, job: Job) -> Outcome:
        from slimlab.deploy.export import export_onnx

        file = "fp32.onnx"
        errors = export_onnx(job.load(), job.folder / file)
        shippables = [Shippable(file, "fp32", runtime) for runtime in job.setting.runtimes]
        return Outcome(f"outputs agree to {max(errors.values()):.0e}", errors, file, shippables)
