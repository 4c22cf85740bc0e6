"""Reading users' text files within limits, hashing, and writing without half-written results."""

import hashlib
import json
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from slimlab.core.errors import BAD_PATH_ERRORS, InputError, SlimlabError

MAX_TEXT_BYTES = 2**30
MAX_NAME_BYTES = 255
OUTPUT_MARK = ".slimlab"  # in output folders of version 0.1.0, which have no record of their files


def read_bytes(path: Path, max_bytes: int = MAX_TEXT_BYTES) -> bytes:
    try:
        if path.stat().st_size > max_bytes:
            raise InputError(f"{path}: larger than the limit of {max_bytes // 2**20} MiB")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def read_text(path: Path, max_bytes: int = MAX_TEXT_BYTES) -> str:
    try:
        return read_bytes(path, max_bytes).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8") from None


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_bytes(path))
    except RecursionError:
        raise InputError(f"{path}: nested past the limit of several hundred levels") from None
    except UnicodeDecodeError:
        raise InputError(f"{path}: its encoding is not UTF-8; save it as UTF-8") from None
    except ValueError as error:
        raise InputError(f"{path}: not valid JSON: {error}") from None


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def visible_files(folder: Path) -> list[Path]:
    """All files at any depth, sorted, but for hidden ones and those in hidden folders."""
    files = []
    for path in sorted(folder.rglob("*")):
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.is_file() and not is_hidden:
            files.append(path)
    return files


def value_digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


@contextmanager
def naming_path_errors(path: Path) -> Iterator[None]:
    """Turns a failure to write `path` into a message that names it, and not its scratch file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        kind = InputError if error.errno in BAD_PATH_ERRORS else SlimlabError
        raise kind(f"{path}: cannot be written: {error.strerror or error}") from None


def fitting_name(stem: str, suffix: str) -> str:
    """A name that is too long for a file system is cut, and ends in a hash that keeps it apart."""
    if len(os.fsencode(stem + suffix)) <= MAX_NAME_BYTES:
        return stem + suffix
    ending = f"-{value_digest(stem)[:8]}{suffix}"
    while len(os.fsencode(stem + ending)) > MAX_NAME_BYTES:
        stem = stem[:-1]
    return stem + ending


def scratch_beside(path: Path) -> Path:
    """A hidden name that is short however long `path`'s is. It keeps the suffix, which some writers go by."""
    return path.with_name(f".{secrets.token_hex(6)}{path.suffix[:20]}")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a scratch path beside `path`, which takes its place once the block has succeeded."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = scratch_beside(path)
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Yields a scratch folder that becomes `path` once the block has succeeded. Nothing is overwritten."""
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError(f"{path}: is there already; name a new or empty folder")
    path = path.resolve()
    scratch = scratch_beside(path)
    scratch.mkdir(parents=True)
    try:
        yield scratch
        path.mkdir(exist_ok=True)
        for part in scratch.iterdir():
            part.rename(path / part.name)
    finally:
        shutil.rmtree(scratch)


def relative_path(path: Path, folder: Path) -> str:
    """With forward slashes. On Windows, a path on another drive stays whole."""
    path = path.resolve()
    folder = folder.resolve()
    return Path(os.path.relpath(path, folder) if path.drive == folder.drive else path).as_posix()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8", errors="backslashreplace", newline="")


def json_text(value: Any) -> str:
    """Indented, with each list of numbers on one line."""
    text = json.dumps(value, indent=1, ensure_ascii=False)
    return re.sub(r"\[\n[-+\d.e,\s]+\]", lambda found: "".join(found[0].split()), text) + "\n"


def write_json(path: Path, value: Any) -> None:
    write_text(path, json_text(value))


def check_format(path: Path, found: object, newest: int) -> None:
    """Refuse a stored file whose format version this release does not know."""
    if not isinstance(found, int):
        raise InputError(f"{path}: has no format version, so slimlab did not write it")
    if found > newest:
        raise InputError(f"{path}: format {found} is newer than this slimlab reads ({newest}); upgrade it")
