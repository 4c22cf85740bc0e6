"""`quantize`: writes FP16 or static INT8 versions of the exported file."""

from dataclasses import replace
from typing import Any, Literal

import numpy as np
from pydantic import Field

from slimlab.core.errors import InputError
from slimlab.data.dataset import Dataset
from slimlab.deploy.options import RuntimeName
from slimlab.deploy.runtimes import Calibration, check_available, known, runtime
from slimlab.metrics.evaluate import Network, find_objects
from slimlab.stages.base import Job, Outcome, Setting, Shippable, Stage


class Quantize(Stage):
    name = "quantize"
    takes = ("ONNX file",)
    gives = None

    dtype: Literal["int8", "fp16"] = "int8"
    runtimes: list[RuntimeName] | None = Field(None, min_length=1)  # None: the recipe's
    calibration_images: int = Field(100, ge=1)
    # 7-bit weights. With 8, sums overflow on x86 CPUs that lack VNNI, and the file may be run on any CPU.
    reduce_range: bool = True
    max_ap_drop: float | None = Field(None, ge=0)  # validation AP50 points, held by NNCF for OpenVINO

    def depends_on(self, setting: Setting) -> Any:
        able = [name for name in setting.runtimes if self.dtype != "int8" or known(name).has_int8]
        return list(dict.fromkeys(self.runtimes or able or setting.runtimes))

    def check(self, setting: Setting, dataset: Dataset) -> None:
        for name in self.depends_on(setting):
            check_available(name)
            if self.dtype == "int8" and not known(name).has_int8:
                raise InputError(
                    f"quantize: slimlab makes no INT8 files for {name}; set quantize.dtype to fp16"
                )
        if self.max_ap_drop is not None and (self.dtype, self.depends_on(setting)) != ("int8", ["openvino"]):
            raise InputError(
                "quantize.max_ap_drop is NNCF's accuracy control, for int8 with `runtimes: [openvino]`; "
                "for ONNX Runtime, add the qat stage"
            )

    def run(self, job: Job) -> Outcome:
        runtimes = self.depends_on(job.setting)
        if self.dtype == "fp16":
            files = {name: runtime(name).from_onnx(job.source_file, job.folder, "fp16") for name in runtimes}
            return Outcome(
                "fp16", {}, shippables=[Shippable(files[name].name, "fp16", name) for name in files]
            )

        about = runtime("onnxruntime").load(job.source_file, 1).metadata
        train = job.images("train", about)
        chosen = np.random.default_rng(job.setting.seed).permutation(len(train))[: self.calibration_images]
        images = [train[index].padded for index in chosen]
        calibration = Calibration(images, self.reduce_range)
        if self.max_ap_drop is not None:
            from slimlab.metrics.accuracy import measure_accuracy

            def val_ap50(network: Network) -> float:
                findings = find_objects(network, job.images("val", about), about)
                return measure_accuracy(findings.samples, findings.found, about.classes, None).ap50 or 0.0

            calibration = replace(calibration, max_drop=self.max_ap_drop / 100, score=val_ap50)
        shippables = []
        for name in runtimes:
            path = runtime(name).quantize_int8(job.source_file, job.folder, calibration)
            shippables.append(Shippable(path.name, "int8", name))
        summary = f"int8 for {' and '.join(runtimes)}, calibrated on {len(images)} training images"
        return Outcome(summary, {"calibration_images": len(images)}, shippables=shippables)
