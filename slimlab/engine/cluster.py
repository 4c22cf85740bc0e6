"""Running stages on a Ray cluster whose machines share the work folder and the data."""

import os
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from slimlab.core.errors import InputError, SlimlabError
from slimlab.core.files import value_digest
from slimlab.core.progress import Progress
from slimlab.data.resized import ResizedDataset
from slimlab.engine.source_digest import source_digest
from slimlab.engine.store import Entry, Store
from slimlab.engine.workers import Task, Worker, run_here
from slimlab.recipe.plan import Plan

RETRIES = 3
_last_opened: dict[str, ResizedDataset] = {}


@contextmanager
def ray_worker(address: str, cpus: int | None, store: Store, plan: Plan, device: str) -> Iterator[Worker]:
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
        with closing(_Dispatcher(ray, remote, store.root.resolve(), plan)) as dispatcher:
            yield dispatcher
    finally:
        ray.shutdown()


class _Dispatcher:
    """Called from a thread for each variant. A stage that several ask for is sent once."""

    def __init__(self, ray: Any, remote: Any, root: Path, plan: Plan) -> None:
        self.ray = ray
        self.remote = remote
        self.root = root
        self.plan = plan
        self._sent: dict[str, Future[Entry]] = {}
        self._lock = threading.Lock()

    def __call__(self, task: Task) -> Entry:
        with self._lock:
            if (key := value_digest([task.stage.name, task.key])) not in self._sent:
                self._sent[key] = self.remote.remote(task, self.root, self.plan, Path.cwd()).future()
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


def _opened(plan: Plan, fingerprint: str) -> ResizedDataset:
    """A worker keeps the last set that it has decoded."""
    if fingerprint not in _last_opened:
        _last_opened.clear()
        data = ResizedDataset(plan.open_dataset())
        _last_opened[data.dataset.fingerprint] = data
    return next(iter(_last_opened.values()))


def _run_remotely(task: Task, root: Path, plan: Plan, folder: Path) -> Entry:
    if not (root / "locks").is_dir() or not folder.is_dir():
        raise InputError(
            f"{root}: a machine of the cluster does not see it; use a work folder that all share"
        )
    os.chdir(folder)
    data = _opened(plan, task.key["data"])
    if (task.key["data"], task.key["code"][0]) != (
        data.dataset.fingerprint,
        source_digest(type(task.stage).__module__),
    ):
        raise InputError("a machine of the cluster has other data, or another release of slimlab")
    return run_here(Store(root), data, Progress(), task)
