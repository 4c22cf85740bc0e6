"""The hidden record, in each output folder, of which command wrote which file with which content."""

import json
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from slimlab.core.files import file_digest, write_text

RECORD_NAME = ".slimlab-outputs"
_SPARE_LINES = 100


class OutputRecord:
    """One JSON list on each line: a file's name, the command and the SHA-256 of what it wrote.

    A line is added before its file is put in place, so the old and the new content are both
    known wherever a kill lands.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._path = folder / RECORD_NAME
        self._writers: dict[str, dict[str, set[str]]] = defaultdict(dict)  # by name, then by digest
        self._line_count = 0
        with suppress(OSError), self._path.open("rb") as lines:
            for line in lines:
                with suppress(ValueError, TypeError):  # a damaged line only costs its file the permission
                    self._remember(*json.loads(line))

    def names(self, command: str) -> list[str]:
        """Of the files that the command wrote here, whatever has become of them."""
        return [
            name
            for name, by_digest in self._writers.items()
            if any(command in commands for commands in by_digest.values())
        ]

    def __contains__(self, name: str) -> bool:
        return name in self._writers

    def writers_of(self, name: str) -> set[str]:
        """The commands that wrote this file as it is now. Empty if it was changed or is not recorded."""
        path = self._folder / name
        if name not in self._writers or not path.is_file():
            return set()
        return self._writers[name].get(file_digest(path), set())

    def add(self, name: str, command: str, digest: str) -> None:
        if command in self._writers[name].get(digest, ()):
            return
        with self._path.open("a", encoding="ascii") as record:
            record.write(_line(name, command, digest))
        self._remember(name, command, digest)

    def drop_outdated(self) -> None:
        """Keeps the record in proportion to the folder, however often a command is repeated."""
        if self._line_count <= 3 * len(self._writers) + _SPARE_LINES:
            return
        current = []
        for name, by_digest in self._writers.items():
            path = self._folder / name
            if path.is_file():
                digest = file_digest(path)
                current += [(name, command, digest) for command in by_digest.get(digest, ())]
        write_text(self._path, "".join(_line(*entry) for entry in current))
        self._writers.clear()
        self._line_count = 0
        for entry in current:
            self._remember(*entry)

    def _remember(self, name: str, command: str, digest: str) -> None:
        self._writers[name].setdefault(digest, set()).add(command)
        self._line_count += 1


def _line(name: str, command: str, digest: str) -> str:
    return json.dumps([name, command, digest]) + "\n"
