"""`quantize`: writes FP16 or static INT8 versions of the exported file."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from pydantic import Field

from slimlab.core.errors import InputError, SlimlabError
from slimlab.data.dataset import Dataset
from slimlab.inference.metadata import Metadata
from slimlab.inference.runtimes import load_session
from slimlab.metrics.evaluate import Network, find_objects
from slimlab.stages.base import Artifact, Job, Outcome, Setting, Stage
from slimlab.stages.export import Export
from slimlab.stages.facts import Facts
from slimlab.targets.base import Recovery
from slimlab.targets.int8 import AccuracyControl, Calibration, LazyImages
from slimlab.targets.options import RuntimeName
from slimlab.targets.table import target_named

if TYPE_CHECKING:
    from slimlab.metrics.accuracy import Accuracy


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
    max_ap_drop: float | None = Field(None, ge=0)  # validation AP50 points, held by accuracy control

    def depends_on(self, setting: Setting) -> Any:
        return [setting.target, self.chosen_runtimes(setting)]

    def chosen_runtimes(self, setting: Setting) -> list[str]:
        """Its own, or else those of the recipe that can take its number type."""
        if self.runtimes:
            return list(dict.fromkeys(self.runtimes))
        runtimes = list(dict.fromkeys(setting.runtimes))
        if self.dtype == "fp16":
            return runtimes
        # If none has INT8, `check` says so.
        return target_named(setting.target).with_int8(runtimes) or runtimes

    def check(self, setting: Setting, dataset: Dataset) -> None:
        target = target_named(setting.target)
        runtimes = self.chosen_runtimes(setting)
        for runtime in runtimes:
            target.check_installed(runtime)
            if self.dtype == "int8" and not target.converter(runtime).has_int8:
                raise InputError(
                    f"quantize: slimlab makes no INT8 files for {runtime}; "
                    "add or choose another runtime, or in a recipe set quantize.dtype to fp16"
                )

        recoveries = {target.converter(runtime).recovery for runtime in runtimes}
        has_accuracy_control = self.dtype == "int8" and recoveries == {Recovery.ACCURACY_CONTROL}
        if self.max_ap_drop is not None and not has_accuracy_control:
            raise InputError(
                "quantize.max_ap_drop is NNCF's accuracy control, for int8 with `runtimes: [openvino]`; "
                "for ONNX Runtime, add the qat stage"
            )

        untried = [runtime for runtime in runtimes if runtime not in setting.runtimes]
        if untried:
            Export().try_out(untried, setting, dataset)

    def run(self, job: Job) -> Outcome:
        if self.dtype == "fp16":
            return self._to_fp16(job)
        return self._to_int8(job)

    def _to_fp16(self, job: Job) -> Outcome:
        target = target_named(job.setting.target)
        artifacts = []
        for runtime in self.chosen_runtimes(job.setting):
            path = target.converter(runtime).convert(job.source_file, job.folder, "fp16")
            artifacts.append(Artifact(path.name, "fp16", runtime))
        return Outcome("fp16", QuantizeFacts(), artifacts=artifacts)

    def _to_int8(self, job: Job) -> Outcome:
        target = target_named(job.setting.target)
        metadata = load_session(job.source_file, threads=1).metadata
        images = self._calibration_images(job, metadata)
        control = None
        if self.max_ap_drop is not None:
            control = AccuracyControl(partial(_val_ap50, job, metadata), self.max_ap_drop / 100)
        calibration = Calibration(images, target.int8_scheme(self.reduce_range), control)

        runtimes = self.chosen_runtimes(job.setting)
        artifacts = []
        for runtime in runtimes:
            path = target.converter(runtime).quantize(job.source_file, job.folder, calibration)
            self._check_drop(job, metadata, runtime, path)
            artifacts.append(Artifact(path.name, "int8", runtime))
        summary = f"int8 for {' and '.join(runtimes)}, calibrated on {len(images)} training images"
        return Outcome(summary, QuantizeFacts(calibration_images=len(images)), artifacts=artifacts)

    def _calibration_images(self, job: Job, metadata: Metadata) -> LazyImages:
        train = job.images("train", metadata)
        shuffled = np.random.default_rng(job.setting.seed).permutation(len(train))
        return [train[index].padded for index in shuffled[: self.calibration_images]]

    def _check_drop(self, job: Job, metadata: Metadata, runtime: str, path: Path) -> None:
        """NNCF returns its last attempt even if that failed, and tells so only in its log."""
        if self.max_ap_drop is None:
            return
        before = _val_ap50(job, metadata, load_session(job.source_file, runtime))
        after = _val_ap50(job, metadata, load_session(path, runtime))
        lost_points = 100 * (before - after)
        if lost_points > self.max_ap_drop + 1e-9:
            raise AccuracyNotHeld(
                f"quantize: the best INT8 file that NNCF found loses {lost_points:.3g} validation AP50, "
                f"more than max_ap_drop {self.max_ap_drop:g}; allow more, or add the qat stage"
            )


def val_accuracy(job: Job, metadata: Metadata, network: Network) -> "Accuracy":
    """Of an exported network on the job's validation data."""
    from slimlab.metrics.accuracy import measure_accuracy

    findings = find_objects(network, job.images("val", metadata), metadata)
    return measure_accuracy(findings.samples, findings.found, metadata.classes, None)


def _val_ap50(job: Job, metadata: Metadata, network: Network) -> float:
    return val_accuracy(job, metadata, network).ap50 or 0.0
