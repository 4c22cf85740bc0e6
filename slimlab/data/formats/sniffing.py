"""What a file seems to be, from its first bytes. Nothing here fails: a reader names a file's faults."""

import re
from pathlib import Path

_HEAD_BYTES = 2**14
_XML_COMMENT = re.compile(r"<!--.*?(?:-->|$)", re.DOTALL)
_PAPERWORK = re.compile(r"(?i)(readme|licen[cs]e|copying|citation)\b")


def head(file: Path) -> str:
    """The start of a file, in which ASCII text is legible whatever the encoding."""
    try:
        with file.open("rb") as opened:
            start = opened.read(_HEAD_BYTES)
    except OSError:
        return ""
    return start.replace(b"\0", b"").decode("utf-8-sig", errors="ignore")


def first_lines(file: Path) -> list[str]:
    return [line.strip() for line in head(file).splitlines() if line.strip()]


def root_tag(file: Path) -> str | None:
    match = re.search(r"<([A-Za-z_][\w.:-]*)", _XML_COMMENT.sub("", head(file)))
    return match[1] if match else None


def is_paperwork(file: Path) -> bool:
    """A README or a licence, which nobody expects to be read as data."""
    return bool(_PAPERWORK.match(file.name)) and file.suffix.lower() in ("", ".txt", ".md", ".rst", ".cff")
