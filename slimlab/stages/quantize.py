"""`quantize`: writes FP16 or static INT8 versions of the exported file."""

from typing import Any, Literal

import numpy as np
from pydantic import Field

from slimlab.deploy.runtimes import RuntimeName, runtime
from slimlab.stages.base import Job, Outcome, Setting, Shippable, Stage


class Quantize(Stage):
    name = "quantize"
    version = 1
    takes = ("ONNX file",)
    gives = None

    dtype: Literal["int8", "fp16"] = "int8"
    runtimes: list[RuntimeName] | None = Field(None, min_length=1)  # None: the recipe's
    calibration_images: int = Field(100, ge=1)
    # 7-bit weights. With 8, sums overflow on x86 CPUs that lack VNNI, and the file may be run on any CPU.
    reduce_range: bool = True

    def depends_on(self, setting: Setting) -> Any:
        return list(dict.fromkeys(self.runtimes or setting.runtimes))

    def run(self, job: Job) -> Outcome:
        runtimes = self.depends_on(job.setting)
        if self.dtype == "fp16":
            from slimlab.deploy.half import convert_to_fp16

            file = convert_to_fp16(job.source_file, job.folder).name
            return Outcome("fp16", {}, shippables=[Shippable(file, "fp16", name) for name in runtimes])

        train = job.images("train")
        chosen = np.random.default_rng(job.setting.seed).permutation(len(train))[: self.calibration_images]
        images = [train[index].padded() for index in chosen]
        shippables = []
        for name in runtimes:
            path = runtime(name).quantize_int8(job.source_file, job.folder, images, self.reduce_range)
            shippables.append(Shippable(path.name, "int8", name))
        summary = f"int8 for {' and '.join(runtimes)}, calibrated on {len(images)} training images"
        return Outcome(summary, {"calibration_images": len(images)}, shippables=shippables)
