"""The cache of finished work. An entry is a folder that is named by everything that decided its content."""

import json
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from slimlab.core.errors import InputError
from slimlab.core.files import file_digest, read_json, value_digest, visible_files, write_json
from slimlab.core.interrupts import interruptible

STORE_FOLDER = Path("checkpoints", ".store")  # under the work folder
_MANIFEST = "entry.json"


@dataclass(frozen=True)
class Entry:
    folder: Path
    content: Any  # what the work returned, as JSON; each kind of entry has a class that reads it
    digests: dict[str, str]  # of every file that it left, by its path in `folder`, with forward slashes

    def files_of(self, name: str) -> dict[str, str]:
        """The part of `digests` that belongs to the file or folder `name`."""
        return {file: digest for file, digest in self.digests.items() if Path(file).is_relative_to(name)}

    def digest_of(self, name: str) -> str:
        """Of a file's content, or of the names and contents of all the files in a folder."""
        if name in self.digests:
            return self.digests[name]
        return value_digest(self.files_of(name))


class Store:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.used: set[str] = set()  # the folders of what was found or made

    def find(self, kind: str, key: Any) -> Entry | None:
        """The finished entry, unless it is missing or damaged."""
        entry = _read_intact(self.folder(kind, key))
        if entry:
            self.used.add(entry.folder.name)
        return entry

    def entries(self, kind: str) -> Iterator[Entry]:
        """All intact entries of a kind, under whatever key."""
        for folder in sorted(self.root.glob(f"{kind}-*")):
            entry = _read_intact(folder)
            if entry:
                yield entry

    def make(self, kind: str, key: Any, work: Callable[[Path], Any], again: bool = False) -> Entry:
        """Runs `work` in a locked partial folder, which becomes the entry once it is complete.

        `work` may leave files and folders there. After an interruption, it finds them as it left them.
        Those whose names start with a dot are scratch, and are not kept.
        With `again`, the new entry replaces a finished one.
        """
        folder = self.folder(kind, key)
        partial = folder.with_suffix(".partial")
        with self.lock(folder.name):
            entry = self.find(kind, key)  # another run may have finished it while we waited
            if entry and not again:
                return entry
            if not _read_intact(partial):  # or it was complete but for its name
                _complete(partial, work)
            _remove_scratch(partial)
            shutil.rmtree(folder, ignore_errors=True)
            partial.rename(folder)
        self.used.add(folder.name)
        manifest = read_json(folder / _MANIFEST)
        return Entry(folder, manifest["content"], manifest["digests"])

    def timing_lock(self) -> FileLock:
        """Held while files are timed. Trainings in this work folder pause for it."""
        return self.lock("timing")

    def lock(self, name: str) -> FileLock:
        """A lock that all processes in this work folder share."""
        return FileLock(self.root / "locks" / name)

    def folder(self, kind: str, key: Any) -> Path:
        """Where the entry is, or would be. `key` is any JSON."""
        return self.root / f"{kind}-{value_digest([kind, key])[:20]}"


def _complete(partial: Path, work: Callable[[Path], Any]) -> None:
    """Does the work, and writes the manifest last."""
    partial.mkdir(exist_ok=True)
    with interruptible():
        content = json.loads(json.dumps(work(partial)))  # as it will be read back
    digests = {name: file_digest(partial / name) for name in _kept_files(partial)}
    manifest = {"content": content, "digests": digests}
    write_json(partial / _MANIFEST, manifest | {"digest": value_digest(manifest)})


def _kept_files(folder: Path) -> list[str]:
    names = [path.relative_to(folder).as_posix() for path in visible_files(folder)]
    return [name for name in names if name != _MANIFEST]


def _remove_scratch(folder: Path) -> None:
    for scratch in sorted(folder.rglob(".*"), reverse=True):  # the innermost first
        if scratch.is_dir() and not scratch.is_symlink():
            shutil.rmtree(scratch)
        else:
            scratch.unlink()


def _read_intact(folder: Path) -> Entry | None:
    try:
        manifest = read_json(folder / _MANIFEST)
        recorded_digest = manifest.pop("digest")
        if recorded_digest != value_digest(manifest):
            return None
        entry = Entry(folder, **manifest)
        return entry if _files_are_intact(entry) else None
    except (InputError, OSError, AttributeError, KeyError, TypeError):
        return None


def _files_are_intact(entry: Entry) -> bool:
    """A folder is read as a whole, so a file that has turned up in it is damage too."""
    for name in _kept_files(entry.folder):
        if "/" in name and name not in entry.digests:
            return False
    return all(file_digest(entry.folder / name) == digest for name, digest in entry.digests.items())
