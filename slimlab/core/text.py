"""Text that came from users' files."""

import csv
import io
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

Value = TypeVar("Value")


def tidy(name: str) -> str:
    """Without space around it, and with accents composed, which macOS stores apart."""
    return unicodedata.normalize("NFC", name.strip())


def folded(name: str) -> str:
    """Equal for names that people would take to be the same."""
    return tidy(name).casefold()


class NameIndex(Generic[Value]):
    """Finds things by name as it is written, or failing that in another letter case."""

    def __init__(self, named: Iterable[tuple[str, Value]]) -> None:
        self._entries: dict[str, list[tuple[str, Value]]] = defaultdict(list)
        for name, value in named:
            self._entries[folded(name)].append((tidy(name), value))

    def find(self, name: str) -> list[Value]:
        alike = self._entries.get(folded(name), [])
        return [value for own, value in alike if own == tidy(name)] or [value for _, value in alike]


def printable(text: str) -> str:
    """Control characters written out as escapes, so that a name cannot move the cursor or break a row."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """A count with its noun, like '1 photo' or '2,000 photos'. Give `plural` where an s will not do."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {plural or noun + 's'}"


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """Text that a spreadsheet would take for a formula gets a leading apostrophe."""

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        is_like_formula = value.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{printable(value)}" if is_like_formula else printable(value)

    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    for row in rows:
        writer.writerow([cell(value) for value in row])
    return output.getvalue()
