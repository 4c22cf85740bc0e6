"""The cache of finished work. An entry is a folder that is named by everything that decided its content."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from slimlab.core.errors import InputError
from slimlab.core.files import file_digest, read_json, value_digest, write_json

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
        folder = self._folder(kind, key)
        try:
            entry = Entry(folder, **read_json(folder / _MANIFEST))
            intact = all(file_digest(folder / name) == digest for name, digest in entry.digests.items())
        except (InputError, OSError, TypeError):
            return None
        if not intact:
            return None
        self.used.add(folder.name)
        return entry

    def make(self, kind: str, key: Any, work: Callable[[Path], Any]) -> Entry:
        """Runs `work` in a locked partial folder, which becomes the entry once it is complete.

        After an interruption, `work` finds that folder as it left it. Hidden files are not kept.
        """
        folder = self._folder(kind, key)
        partial = folder.with_suffix(".partial")
        with self.lock(folder.name):
            if entry := self.find(kind, key):  # another run may have finished it while we waited
                return entry
            partial.mkdir(exist_ok=True)
            content = work(partial)
            for scratch in partial.glob(".*"):
                scratch.unlink()
            digests = {file.name: file_digest(file) for file in partial.iterdir() if file.name != _MANIFEST}
            write_json(partial / _MANIFEST, {"content": content, "digests": digests})
            shutil.rmtree(folder, ignore_errors=True)
            partial.rename(folder)
        self.used.add(folder.name)
        # As it will be read from the file, so that a rerun gives the same results.
        return Entry(folder, **read_json(folder / _MANIFEST))

    def lock(self, name: str) -> FileLock:
        return FileLock(self.root / "locks" / name)

    def _folder(self, kind: str, key: Any) -> Path:
        return self.root / f"{kind}-{value_digest([kind, key])[:20]}"
