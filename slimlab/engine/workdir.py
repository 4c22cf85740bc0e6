"""A work folder that several processes share. Runs may overlap there, but cleaning needs it alone."""

import tempfile
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import Timeout

from slimlab.core.errors import InputError, SlimlabError
from slimlab.engine.store import Store

_ENTRY_LOCK = "door"  # held by a run while it announces itself, and by cleaning throughout
_RUN_LOCK_PREFIX = "run-"


def make_writable_folders(*folders: Path) -> None:
    """Makes the folders, and raises now if a file cannot be written in one."""
    for folder in folders:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise InputError(f"{folder}: cannot write there: {error.strerror}") from None


@contextmanager
def run_at_work(store: Store) -> Iterator[None]:
    """Keeps cleaning away for the length of the block."""
    own_lock = store.lock(f"{_RUN_LOCK_PREFIX}{uuid.uuid4().hex}")
    with store.lock(_ENTRY_LOCK):
        own_lock.acquire()
    try:
        yield
    finally:
        own_lock.release()
        Path(own_lock.lock_file).unlink(missing_ok=True)


@contextmanager
def no_run_at_work(store: Store, workdir: Path) -> Iterator[None]:
    """Raises if a run is at work, and makes new runs wait for the end of the block."""
    with ExitStack() as held:
        held.enter_context(store.lock(_ENTRY_LOCK))
        for path in store.root.glob(f"locks/{_RUN_LOCK_PREFIX}*"):
            try:
                held.enter_context(store.lock(path.name).acquire(blocking=False))
            except Timeout:
                raise SlimlabError(f"{workdir}: a run is at work there; clean up when it has ended") from None
        yield
