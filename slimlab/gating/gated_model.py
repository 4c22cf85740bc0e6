"""A model file before the gate. Each figure is measured when asked for, so a size check is quick."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.gating.integrity import verified_files
from slimlab.inference.model_files import CHECKPOINT_SUFFIX, model_digest
from slimlab.results.file import Results
from slimlab.results.row import Row


class Unmeasurable(Exception):
    """Fails the check that needed the figure."""


@dataclass(frozen=True)
class GatedModel:
    """A model's file, and its row if it comes from results or from a baseline."""

    path: Path
    row: Row | None = None  # None for a bare file

    @classmethod
    def of(cls, results: Results, row: Row) -> "GatedModel":
        return cls(results.path.parent / row.file, row)

    @property
    def subject(self) -> str:
        """Its name in the checks."""
        return f"{self.row.variant} {self.row.dtype} {self.row.runtime}" if self.row else self.path.name

    @cached_property
    def files(self) -> list[Path]:
        """The files of the model, which has been opened and is whole."""
        try:
            return verified_files(self.path)
        except (OSError, InputError) as error:
            raise Unmeasurable(str(error)) from None

    def figure(self, key: str) -> float:
        """`key` is a row's: size_bytes, params, macs, ap50 or ap. A model that is not whole has none."""
        files = self.files
        try:
            if key == "size_bytes":
                return sum(file.stat().st_size for file in files)
            if key in ("params", "macs"):
                return self._count(key)
            return self._accuracy(key)
        except (OSError, InputError) as error:
            raise Unmeasurable(str(error)) from None

    def _count(self, key: str) -> int:
        count = self._costs[key]
        if count <= 0:  # as with the MACs of a file whose input has no fixed size
            raise Unmeasurable(f"{self.path}: has no layer whose {key} can be counted")
        return count

    @cached_property
    def _costs(self) -> dict[str, int]:
        """Counted without running the model, so that a file which slimlab did not write has them too."""
        if self.path.suffix.lower() == CHECKPOINT_SUFFIX:
            from slimlab.checkpoint.file import load_checkpoint
            from slimlab.metrics.torch_cost import torch_cost

            return torch_cost(load_checkpoint(self.path)).totals()
        from slimlab.targets.file_cost import file_cost

        try:
            return file_cost(self.path).totals()
        except RuntimeError:  # OpenVINO's answer to a size that is not fixed
            raise Unmeasurable(f"{self.path}: has layers whose sizes cannot be worked out") from None

    def _accuracy(self, key: str) -> float:
        """The stored figure, which holds for as long as the file is the one that was scored."""
        if self.row is None:
            raise Unmeasurable("a bare file has no AP; gate its results file")
        if self.row.digest not in (None, model_digest(self.path)):
            raise Unmeasurable(f"{self.path}: has changed since its AP was measured; run its recipe again")
        value = getattr(self.row, key)
        if value is None:
            raise Unmeasurable(f"the results have no {key}")
        return value

    def slowdown(self, earlier: "GatedModel") -> float:
        """Its latency over `earlier`'s, with the two timed in turns, here and now."""
        import numpy as np

        from slimlab.devices.latency import LatencyOptions
        from slimlab.devices.this_machine import THIS_MACHINE
        from slimlab.inference.runtimes import runtime_for

        runtime = earlier.row.runtime if earlier.row else None
        frame = np.zeros((1080, 1920, 3), np.uint8)  # its size matters only if the two are tiled differently
        graphs = [self.files[0], earlier.files[0]]
        try:
            files = [(graph, runtime_for(graph, runtime)) for graph in graphs]
            ours, theirs = THIS_MACHINE.time_files(files, frame, LatencyOptions(rounds=30))
        except InputError as error:
            raise Unmeasurable(str(error)) from None
        return ours.latency_ms / theirs.latency_ms
