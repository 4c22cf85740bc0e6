"""Times in the cache. They are taken once, so that a rerun gives the same results, or again on request."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from slimlab.devices.base import Device
from slimlab.devices.this_machine import THIS_MACHINE
from slimlab.engine.source_digest import source_digest
from slimlab.engine.step import StageRecord
from slimlab.engine.store import Store
from slimlab.metrics.prices import Prices
from slimlab.stages.shrink import Shrink, ShrinkFacts
from slimlab.targets.base import Target


class Timings:
    def __init__(self, store: Store, device: Device = THIS_MACHINE) -> None:
        self.store = store
        self.device = device  # where all of a run's times are taken
        self.retime = False  # whether this run replaces the times that earlier runs took
        self._taken: set[Path] = set()  # the entries that this run has timed

    def take(self, kind: str, key: Any, measure: Callable[[], Any], replaceable: bool) -> Any:
        """What `measure` returned, now or earlier. Trainings in the work folder pause while it runs."""
        folder = self.store.folder(kind, key)

        def work(_: Path) -> Any:
            with self.store.timing_lock():
                times = measure()
            self._taken.add(folder)
            return times

        again = self.retime and replaceable and folder not in self._taken
        return self.store.make(kind, key, work, again).content

    def prices(self, target: Target, runtime_name: str, threads: int, replaceable: bool) -> Prices:
        """What INT8 convolutions cost.

        Other prices prune other channels, so those that a cached model was pruned by are never replaced.
        """

        def measure() -> dict[str, float]:
            return target.prices(runtime_name, self.device, threads).model_dump(exclude_defaults=True)

        if self.retime and replaceable:
            replaceable = not self._have_pruned(self.known_prices(target, runtime_name, threads))
        key = self._prices_key(target, runtime_name, threads)
        return Prices.model_validate(self.take("prices", key, measure, replaceable))

    def known_prices(self, target: Target, runtime_name: str, threads: int) -> Prices | None:
        """Those in the cache. It measures nothing."""
        entry = self.store.find("prices", self._prices_key(target, runtime_name, threads))
        return Prices.model_validate(entry.content) if entry else None

    def _have_pruned(self, prices: Prices | None) -> bool:
        if prices is None:
            return False
        for entry in self.store.entries(Shrink.name):
            facts = ShrinkFacts.model_validate(StageRecord.model_validate(entry.content).facts)
            if facts.prices == prices.model_dump():
                return True
        return False

    def _prices_key(self, target: Target, runtime_name: str, threads: int) -> list[Any]:
        code = source_digest(type(target).__module__)
        return [target.name, runtime_name, self.device.identity(runtime_name), threads, code]
