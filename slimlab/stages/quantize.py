"""`quantize`: writes FP16 or static INT8 versions of the exported file."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

import numpy as np
from pydantic import Field

from slimlab.core.errors import InputError, SlimlabError
from slimlab.data.dataset import Dataset
from slimlab.inference.metadata import Metadata
from slimlab.metrics.evaluate import Network, find_objects
from slimlab.stages.base import Artifact, Job, Outcome, Setting, Stage
from slimlab.stages.export import Export
from slimlab.stages.facts import Facts
from slimlab.targets.options import RuntimeName
from slimlab.targets.runtimes import Calibration, check_convertible, known, runtime, with_int8


class AccuracyNotHeld(SlimlabError):
    """The INT8 file loses more than `max_ap_drop`."""


class QuantizeFacts(Facts):
    calibration_images: int | None = None  # FP16 needs none


class Quantize(Stage):
    name = "quantize"
    facts_type = QuantizeFacts
    takes = ("ONNX file",)
    gives = None

    dtype: Literal["int8", "fp16"] = "int8"
    runtimes: list[RuntimeName] | None = Field(None, min_length=1)  # None: the recipe's
    calibration_images: int = Field(100, ge=1)
    # 7-bit weights. With 8, sums overflow on x86 CPUs that lack VNNI, and the file may be run on any CPU.
    reduce_range: bool = True
    max_ap_drop: float | None = Field(None, ge=0)  # validation AP50 points, held by NNCF for OpenVINO

    def depends_on(self, setting: Setting) -> Any:
        able = with_int8(setting.runtimes) if self.dtype == "int8" else setting.runtimes
        return list(dict.fromkeys(self.runtimes or able or setting.runtimes))

    def check(self, setting: Setting, dataset: Dataset) -> None:
        for name in self.depends_on(setting):
            check_convertible(name)
            if self.dtype == "int8" and not known(name).has_int8:
                raise InputError(
                    f"quantize: slimlab makes no INT8 files for {name}; "
                    "add or choose another runtime, or in a recipe set quantize.dtype to fp16"
                )
        if self.max_ap_drop is not None and (self.dtype, self.depends_on(setting)) != ("int8", ["openvino"]):
            raise InputError(
                "quantize.max_ap_drop is NNCF's accuracy control, for int8 with `runtimes: [openvino]`; "
                "for ONNX Runtime, add the qat stage"
            )
        untried = [name for name in self.runtimes or () if name not in setting.runtimes]
        if untried:
            Export().try_out(untried, setting, dataset)

    def run(self, job: Job) -> Outcome:
        runtimes = self.depends_on(job.setting)
        if self.dtype == "fp16":
            files = {name: runtime(name).from_onnx(job.source_file, job.folder, "fp16") for name in runtimes}
            artifacts = [Artifact(path.name, "fp16", name) for name, path in files.items()]
            return Outcome("fp16", QuantizeFacts(), artifacts=artifacts)

        about = runtime("onnxruntime").load(job.source_file, 1).metadata
        train = job.images("train", about)
        chosen = np.random.default_rng(job.setting.seed).permutation(len(train))[: self.calibration_images]
        images = [train[index].padded for index in chosen]
        calibration = Calibration(images, self.reduce_range)
        if self.max_ap_drop is not None:
            score = partial(_val_ap50, job, about)
            calibration = replace(calibration, max_drop=self.max_ap_drop / 100, score=score)
        artifacts = []
        for name in runtimes:
            path = runtime(name).quantize_int8(job.source_file, job.folder, calibration)
            self._check_drop(job, about, name, path)
            artifacts.append(Artifact(path.name, "int8", name))
        summary = f"int8 for {' and '.join(runtimes)}, calibrated on {len(images)} training images"
        return Outcome(summary, QuantizeFacts(calibration_images=len(images)), artifacts=artifacts)

    def _check_drop(self, job: Job, about: Metadata, runtime_name: str, path: Path) -> None:
        """NNCF returns its last attempt even if that failed, and tells so only in its log."""
        if self.max_ap_drop is None:
            return
        load = runtime(runtime_name).load
        before = _val_ap50(job, about, load(job.source_file, None))
        after = _val_ap50(job, about, load(path, None))
        lost_points = 100 * (before - after)
        if lost_points > self.max_ap_drop + 1e-9:
            raise AccuracyNotHeld(
                f"quantize: the best INT8 file that NNCF found loses {lost_points:.3g} validation AP50, "
                f"more than max_ap_drop {self.max_ap_drop:g}; allow more, or add the qat stage"
            )


def _val_ap50(job: Job, about: Metadata, network: Network) -> float:
    from slimlab.metrics.accuracy import measure_accuracy

    findings = find_objects(network, job.images("val", about), about)
    return measure_accuracy(findings.samples, findings.found, about.classes, None).ap50 or 0.0
