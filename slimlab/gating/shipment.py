"""A model file before the gate. Each figure is measured when asked for, so a size check is quick."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.core.model_files import CHECKPOINT_SUFFIX, model_digest, model_parts, model_size_bytes
from slimlab.report.results import Results, Row

MODEL_SUFFIXES = (".onnx", ".xml", ".param", CHECKPOINT_SUFFIX)


class Unmeasurable(Exception):
    """Fails the check that needed the figure."""


@dataclass(frozen=True)
class Shipment:
    path: Path
    row: Row | None = None  # None for a bare file

    @classmethod
    def of(cls, results: Results, row: Row) -> "Shipment":
        return cls(results.path.parent / row.file, row)

    @property
    def subject(self) -> str:
        return f"{self.row.variant} {self.row.dtype} {self.row.runtime}" if self.row else self.path.name

    def figure(self, key: str) -> float:
        """`key` is a row's: size_bytes, params, macs, ap50 or ap."""
        try:
            if not all(part.is_file() and part.stat().st_size for part in model_parts(self.path)):
                raise Unmeasurable(f"{self.path}: is missing, or holds no model")
            if key == "size_bytes":
                return model_size_bytes(self.path)
            return self._costs[key] if key in ("params", "macs") else self._accuracy(key)
        except (OSError, InputError) as error:
            raise Unmeasurable(str(error)) from None

    @cached_property
    def _costs(self) -> dict[str, int]:
        if self.path.suffix.lower() == CHECKPOINT_SUFFIX:
            from slimlab.checkpoint.file import load_checkpoint
            from slimlab.metrics.torch_cost import torch_cost

            return torch_cost(load_checkpoint(self.path)).totals()
        from slimlab.deploy.runtimes import file_cost

        if not (totals := file_cost(self.path).totals())["params"]:
            raise Unmeasurable(f"{self.path}: has no layer to count")
        return totals

    def _accuracy(self, key: str) -> float:
        """The stored figure, which holds for as long as the file is the one that was scored."""
        if self.row is None:
            raise Unmeasurable("a bare file has no AP; gate its results file")
        if self.row.digest not in (None, model_digest(self.path)):
            raise Unmeasurable(f"{self.path}: has changed since its AP was measured; run its recipe again")
        if (value := getattr(self.row, key)) is None:
            raise Unmeasurable(f"the results have no {key}")
        return value

    def slowdown(self, earlier: "Shipment") -> float:
        """Its latency over `earlier`'s, with the two timed in turns, here and now."""
        import numpy as np

        from slimlab.deploy.runtimes import runtime_for
        from slimlab.deploy.timing import time_files
        from slimlab.metrics.latency import LatencyOptions

        name = earlier.row.runtime if earlier.row else None
        frame = np.zeros((1080, 1920, 3), np.uint8)  # its size matters only if the two are tiled differently
        for one in (self, earlier):
            one.figure("size_bytes")
        try:
            files = [(one.path, runtime_for(one.path, name)) for one in (self, earlier)]
            ours, theirs = time_files(files, frame, LatencyOptions(rounds=30))
        except InputError as error:
            raise Unmeasurable(str(error)) from None
        return ours["latency_ms"] / theirs["latency_ms"]
