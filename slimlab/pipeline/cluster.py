"""Running stages on a Ray cluster whose machines share the work folder and the data."""

import os
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from slimlab.core.errors import InputError, SlimlabError
from slimlab.core.files import value_digest
from slimlab.core.progress import Progress
from slimlab.core.split_rule import SplitRule
from slimlab.data.resized import ResizedDataset
from slimlab.data.sources import BUILTIN_PREFIX, open_dataset
from slimlab.pipeline.source_digest import source_digest
from slimlab.pipeline.store import Entry, Store
from slimlab.pipeline.workers import Task, Worker, run_here

RETRIES = 3


@contextmanager
def ray_worker(address: str, cpus: int | None, store: Store, data: str, device: str) -> Iterator[Worker]:
    """A stage takes `cpus` cores, by default all of the smallest machine, and a GPU if there are any."""
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    try:
        import ray
    except ImportError:
        raise InputError('--ray needs Ray; pip install "slimlab[ray]"') from None
    if address == "local":  # Ray would start a cluster that listens on every network
        raise InputError("--ray: start a cluster with `ray start`, and give its address or 'auto'")
    try:
        ray.init(address, log_to_driver=False, configure_logging=False)
    except (ConnectionError, ValueError, RuntimeError) as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise InputError(
            f"--ray {address}: {cause}; give the command on a machine of the cluster, "
            "where `ray start` has run"
        ) from None
    try:
        machines = [
            node["Resources"] for node in ray.nodes() if node["Alive"] and node["Resources"].get("CPU")
        ]
        gpus = int(device != "cpu" and any(one.get("GPU") for one in machines))
        cores = [int(one["CPU"]) for one in machines if one.get("GPU", 0) >= gpus]
        if not cores or (cpus or 0) > max(cores):
            raise InputError(f"--ray {address}: no machine there has {cpus or 1} CPUs")
        remote = ray.remote(num_cpus=cpus or min(cores), num_gpus=gpus, max_retries=RETRIES)(_run_remotely)
        source = data if data.startswith(BUILTIN_PREFIX) else str(Path(data).expanduser().resolve())
        with closing(_Dispatcher(ray, remote, store.root.resolve(), source)) as dispatcher:
            yield dispatcher
    finally:
        ray.shutdown()


class _Dispatcher:
    """Called from a thread for each variant. A stage that several ask for is sent once."""

    def __init__(self, ray: Any, remote: Any, root: Path, data: str) -> None:
        self.ray, self.remote, self.root, self.data = ray, remote, root, data
        self._sent: dict[str, Future[Entry]] = {}
        self._lock = threading.Lock()

    def __call__(self, task: Task) -> Entry:
        with self._lock:
            if (key := value_digest([task.stage.name, task.key])) not in self._sent:
                self._sent[key] = self.remote.remote(task, self.root, self.data, Path.cwd()).future()
        try:
            return self._sent[key].result()
        except self.ray.exceptions.RayError as error:
            cause = getattr(error, "cause", None)
            raise cause or SlimlabError(f"Ray: {str(error).strip().splitlines()[0]}") from None

    def close(self) -> None:
        """After Ctrl-C, frees the threads that still wait."""
        with self._lock:
            for waiting in self._sent.values():
                waiting.cancel()


@lru_cache(1)
def _opened(source: str, split: SplitRule, _fingerprint: str) -> ResizedDataset:
    return ResizedDataset(open_dataset(source, split))


def _run_remotely(task: Task, root: Path, source: str, folder: Path) -> Entry:
    if not (root / "locks").is_dir() or not folder.is_dir():
        raise InputError(
            f"{root}: a machine of the cluster does not see it; use a work folder that all share"
        )
    os.chdir(folder)
    data = _opened(source, task.setting.split, task.key["data"])
    if (task.key["data"], task.key["code"][0]) != (
        data.dataset.fingerprint,
        source_digest(type(task.stage).__module__),
    ):
        raise InputError("a machine of the cluster has other data, or another release of slimlab")
    return run_here(Store(root), data, Progress(), task)
