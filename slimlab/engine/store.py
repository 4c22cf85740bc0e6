"""The cache of finished work. An entry is a folder that is named by everything that decided its content."""

import json
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from slimlab.core.errors import InputError
from slimlab.core.files import file_digest, read_json, value_digest, write_json
from slimlab.core.interrupts import interruptible

STORE_FOLDER = Path("checkpoints", ".store")  # under the work folder
_MANIFEST = "entry.json"


@dataclass(frozen=True)
class Entry:
    folder: Path
    content: Any  # what the work returned
    digests: dict[str, str]  # of the files that it left, by name


class Store:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.used: set[str] = set()  # the folders of what was found or made

    def find(self, kind: str, key: Any) -> Entry | None:
        """The finished entry, unless it is missing or damaged."""
        if entry := _read(self.folder(kind, key)):
            self.used.add(entry.folder.name)
        return entry

    def entries(self, kind: str) -> Iterator[Entry]:
        """All intact entries of a kind, under whatever key."""
        for folder in sorted(self.root.glob(f"{kind}-*")):
            entry = _read(folder)
            if entry:
                yield entry

    def make(self, kind: str, key: Any, work: Callable[[Path], Any], again: bool = False) -> Entry:
        """Runs `work` in a locked partial folder, which becomes the entry once it is complete.

        After an interruption, `work` finds that folder as it left it. Hidden files are not kept.
        With `again`, the new entry replaces a finished one.
        """
        folder = self.folder(kind, key)
        partial = folder.with_suffix(".partial")
        with self.lock(folder.name):
            entry = self.find(kind, key)  # another run may have finished it while we waited
            if entry and not again:
                return entry
            if not _read(partial):  # or it was complete but for its name
                partial.mkdir(exist_ok=True)
                with interruptible():
                    content = json.loads(json.dumps(work(partial)))
                files = sorted(file for file in partial.glob("[!.]*") if file.name != _MANIFEST)
                manifest = {"content": content, "digests": {file.name: file_digest(file) for file in files}}
                write_json(partial / _MANIFEST, manifest | {"digest": value_digest(manifest)})
            for scratch in partial.glob(".*"):
                scratch.unlink()
            shutil.rmtree(folder, ignore_errors=True)
            partial.rename(folder)
        self.used.add(folder.name)
        manifest = read_json(folder / _MANIFEST)
        return Entry(folder, manifest["content"], manifest["digests"])

    def timing_lock(self) -> FileLock:
        """Held while files are timed. Trainings in this work folder pause for it."""
        return self.lock("timing")

    def lock(self, name: str) -> FileLock:
        return FileLock(self.root / "locks" / name)

    def folder(self, kind: str, key: Any) -> Path:
        return self.root / f"{kind}-{value_digest([kind, key])[:20]}"


def _read(folder: Path) -> Entry | None:
    try:
        manifest = read_json(folder / _MANIFEST)
        intact = manifest.pop("digest") == value_digest(manifest)
        entry = Entry(folder, **manifest)
        return (
            entry if intact and all(file_digest(folder / n) == d for n, d in entry.digests.items()) else None
        )
    except (InputError, OSError, AttributeError, KeyError, TypeError):
        return None
