"""Writing a command's files without ever losing a user's."""

import os
import shutil
import stat
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.core.files import file_digest, naming_path_errors, replacing, scratch_beside
from slimlab.core.output_record import OutputRecord
from slimlab.core.streams import is_stream, send, status_of

EARLIER_FOLDER = ".earlier"


class Outputs:
    """The files that one command writes.

    A file that is there already is replaced only if it is empty, if this command wrote it and it is
    unchanged since, or with `force`. One that already has the new content is left as it is. One of `inputs`
    is never replaced. A link is followed, and a device or a pipe is written to.
    """

    def __init__(self, command: str, inputs: Iterable[Path] = (), force: bool = False) -> None:
        self.command = command
        self.force = force
        self._inputs = list(inputs)
        self._adopted: set[Path] = set()
        self._unproven: set[Path] = set()
        self._records: dict[Path, OutputRecord] = {}
        self._lock = threading.Lock()

    def check(self, *paths: Path) -> None:
        """Refuses, before any work is done, a path that could be written only with its present content."""
        for path in paths:
            self.check_place(path)
            with naming_path_errors(path):
                self._check_replaceable(path)

    def check_place(self, path: Path) -> None:
        """Refuses an input, a folder and a place that cannot be written. The content decides the rest."""
        with naming_path_errors(path):
            status = status_of(path)
            if self.is_input(path):
                raise InputError(f"{path}: the output would replace an input; name another file")
            if status and stat.S_ISDIR(status.st_mode):
                raise InputError(f"{path}: is a folder; name a file")
            if is_stream(status):
                return
            folder = next(parent for parent in path.resolve().parents if parent.exists())
            if not os.access(folder, os.W_OK):
                raise InputError(f"{path}: cannot write in {folder}: Permission denied")

    def adopt(self, path: Path, keep_copy: bool = False) -> None:
        """Allows replacing a file that the caller knows by its content to be this command's.

        If it only looks so, and may have been edited, `keep_copy` saves it in a hidden folder beside it.
        """
        (self._unproven if keep_copy else self._adopted).add(path.resolve())

    def adopt_unrecorded(self, path: Path) -> None:
        """For a file that looks like this command's but has no record, as after a git clone."""
        if not self.is_recorded(path):
            self.adopt(path, keep_copy=True)

    def is_input(self, path: Path) -> bool:
        status = status_of(path)
        return bool(status and stat.S_ISREG(status.st_mode) and _identity(status) in self._input_identities)

    def is_recorded(self, path: Path) -> bool:
        """Whether any command has written a file of this name there."""
        real = path.resolve()
        return real.name in self._record(real.parent)

    def may_replace(self, path: Path) -> bool:
        """Whether anything at all may be written there."""
        status = status_of(path)
        if status is None or is_stream(status):
            return not path.is_dir()
        if self.is_input(path):
            return False
        return self.force or status.st_size == 0 or path.resolve() in self._unproven or self.wrote(path)

    def remove(self, path: Path) -> None:
        """Removes a file that is this command's, and leaves any other, also with `force`."""
        if not path.is_file() or path.is_symlink() or self.is_input(path):
            return
        if self.wrote(path) or path.resolve() in self._unproven:
            self._keep_if_unproven(path.resolve())
            path.unlink()
            self._adopted.discard(path.resolve())

    def wrote(self, path: Path) -> bool:
        """Whether this command wrote the file, and it is unchanged since."""
        real = path.resolve()
        return real in self._adopted or self.command in self._record(real.parent).writers_of(real.name)

    @contextmanager
    def writing(self, path: Path) -> Iterator[Path]:
        """Yields a scratch path with the same suffix, which becomes `path` once the block has succeeded."""
        self.check_place(path)
        with naming_path_errors(path):
            if is_stream(status_of(path)):
                with tempfile.TemporaryDirectory() as folder:
                    scratch = scratch_beside(Path(folder, path.name))
                    yield scratch
                    send(scratch, path)
                return
            real = path.resolve()
            real.parent.mkdir(parents=True, exist_ok=True)
            scratch = scratch_beside(real.with_name(path.name))
            try:
                yield scratch
                self._put_in_place(scratch, path)
            finally:
                scratch.unlink(missing_ok=True)

    def write_bytes(self, path: Path, content: bytes) -> None:
        with self.writing(path) as scratch:
            scratch.write_bytes(content)

    def write_text(self, path: Path, text: str) -> None:
        self.write_bytes(path, text.encode("utf-8", "backslashreplace"))

    def _put_in_place(self, scratch: Path, path: Path) -> None:
        real = path.resolve()
        digest = file_digest(scratch)
        if real.exists():
            if file_digest(real) == digest:
                return
            self._check_replaceable(path)
            self._keep_if_unproven(real)
            shutil.copymode(real, scratch)
        with suppress(PermissionError):  # in a shared folder, the record can be another user's
            self._record(real.parent).add(real.name, self.command, digest)
        scratch.replace(real)

    def _keep_if_unproven(self, real: Path) -> None:
        if real not in self._unproven:
            return
        kept = real.parent / EARLIER_FOLDER / file_digest(real)[:12] / real.name
        with replacing(kept) as scratch:
            shutil.copyfile(real, scratch)
        self._unproven.remove(real)

    def _check_replaceable(self, path: Path) -> None:
        if self.may_replace(path):
            return
        raise InputError(
            f"{path}: is there already, and not as `slimlab {self.command}` wrote it; "
            "move it, write elsewhere, or replace it with --force"
        )

    def _record(self, folder: Path) -> OutputRecord:
        with self._lock:
            if folder not in self._records:
                self._records[folder] = OutputRecord(folder)
                with suppress(PermissionError):
                    self._records[folder].drop_outdated()
            return self._records[folder]

    @cached_property
    def _input_identities(self) -> set[tuple[int, int]]:
        identities = set()
        for path in self._inputs:
            with suppress(OSError):
                identities.add(_identity(path.stat()))
        return identities


def _identity(status: os.stat_result) -> tuple[int, int]:
    return status.st_dev, status.st_ino
