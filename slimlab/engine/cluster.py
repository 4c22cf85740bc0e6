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
from slimlab.engine.keys import stage_code_digest
from slimlab.engine.store import Entry, Store
from slimlab.engine.workers import Task, Worker, run_here
from slimlab.recipe.plan import Plan

RETRIES = 3
_last_opened: dict[str, ResizedDataset] = {}


@contextmanager
def ray_worker(address: str, cpus: int | None, store: Store, plan: Plan, device: str) -> Iterator[Worker]:
    """A stage takes `cpus` cores, by default all of the smallest machine, and a GPU if there are any."""
    ray = _join_cluster(address)
    try:
        stage_cpus, stage_gpus = _resources_of_a_stage(ray, address, cpus, device)
        as_remote = ray.remote(num_cpus=stage_cpus, num_gpus=stage_gpus, max_retries=RETRIES)
        dispatcher = _Dispatcher(ray, as_remote(_run_remotely), store.root.resolve(), plan)
        with closing(dispatcher):
            yield dispatcher
    finally:
        ray.shutdown()


def _join_cluster(address: str) -> Any:
    """Returns the module `ray`."""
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
        cause = _first_line(error).rstrip(".")
        raise InputError(
            f"--ray {address}: {cause}; give the command on a machine of the cluster, "
            "where `ray start` has run"
        ) from None
    return ray


def _resources_of_a_stage(ray: Any, address: str, cpus: int | None, device: str) -> tuple[int, int]:
    """Its numbers of CPUs and of GPUs."""
    machines = [node["Resources"] for node in ray.nodes() if node["Alive"] and node["Resources"].get("CPU")]
    uses_gpu = device != "cpu" and any(machine.get("GPU") for machine in machines)
    gpus = 1 if uses_gpu else 0
    cores = [int(machine["CPU"]) for machine in machines if machine.get("GPU", 0) >= gpus]
    least_cpus = cpus or 1
    if not cores or least_cpus > max(cores):
        raise InputError(f"--ray {address}: no machine there has {least_cpus} CPUs")
    return cpus or min(cores), gpus


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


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
        key = value_digest([task.stage.name, task.key.as_json()])
        with self._lock:
            if key not in self._sent:
                self._sent[key] = self.remote.remote(task, self.root, self.plan, Path.cwd()).future()
        try:
            return self._sent[key].result()
        except self.ray.exceptions.RayError as error:
            cause = getattr(error, "cause", None)
            raise cause or SlimlabError(f"Ray: {_first_line(error)}") from None

    def close(self) -> None:
        """After Ctrl-C, frees the threads that still wait."""
        with self._lock:
            for waiting in self._sent.values():
                waiting.cancel()


def _open_data(plan: Plan, fingerprint: str) -> ResizedDataset:
    """A worker keeps the last set that it has decoded."""
    if fingerprint not in _last_opened:
        _last_opened.clear()
        data = ResizedDataset(plan.open_dataset())
        _last_opened[data.dataset.fingerprint] = data
    return next(iter(_last_opened.values()))


def _run_remotely(task: Task, root: Path, plan: Plan, current_folder: Path) -> Entry:
    """Runs on a machine of the cluster. `root` is the store's."""
    if not (root / "locks").is_dir() or not current_folder.is_dir():
        raise InputError(
            f"{root}: a machine of the cluster does not see it; use a work folder that all share"
        )
    os.chdir(current_folder)
    data = _open_data(plan, task.key.data)
    has_same_data = data.dataset.fingerprint == task.key.data
    has_same_code = stage_code_digest(task.stage) == task.key.stage_code
    if not (has_same_data and has_same_code):
        raise InputError("a machine of the cluster has other data, or another release of slimlab")
    return run_here(Store(root), data, Progress(), task)
