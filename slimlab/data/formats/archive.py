"""A zip archive as a set: unpacked into a temporary folder that lasts as long as the process."""

import lzma
import shutil
import tempfile
import zipfile
import zlib
from pathlib import Path, PureWindowsPath

from slimlab.core.errors import InputError

MAX_ENTRIES = 1_000_000
MAX_UNPACKED_BYTES = 2**36
MAX_DEPTH = 32
MAX_GROWTH = 100  # photos hardly compress, and label files about tenfold
_ANY_GROWTH_BYTES = 2**28  # below this size, growth does no harm
_ENCRYPTED = 0x1  # a bit of an entry's flags
_DAMAGED = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError)

# By archive, size and time of change. Python removes each folder at exit.
_unpacked: dict[tuple[Path, int, int], tempfile.TemporaryDirectory[str]] = {}


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def unpacked(archive: Path) -> Path:
    """The folder with the archive's files. It has the archive's name, so that its paths can be followed."""
    status = archive.stat()
    key = archive, status.st_size, status.st_mtime_ns
    if key not in _unpacked:
        scratch = tempfile.TemporaryDirectory(prefix="slimlab-")
        try:
            _unpack(archive, Path(scratch.name, archive.name))
        except BaseException:
            scratch.cleanup()
            raise
        _unpacked[key] = scratch
    return Path(_unpacked[key].name, archive.name).resolve()


def with_archive_paths(text: str) -> str:
    """`text` with each path of an unpacked file written as `<archive>/<entry>`."""
    for (archive, _, _), scratch in _unpacked.items():
        folder = Path(scratch.name)
        if folder.name in text:
            text = text.replace(str(folder.resolve() / archive.name), str(archive))
    return text


def _unpack(archive: Path, folder: Path) -> None:
    where = str(archive)
    try:
        with _open(archive) as opened:
            entries = [entry for entry in opened.infolist() if not entry.filename.endswith(("/", "\\"))]
            folder.mkdir()
            _check_size(archive, entries, shutil.disk_usage(folder).free)
            targets = [folder.joinpath(*_safe_parts(archive, entry)) for entry in entries]
            for entry, target in zip(entries, targets, strict=True):
                where = f"{archive}/{entry.filename}"
                target.parent.mkdir(parents=True, exist_ok=True)
                # zipfile gives no more bytes than an entry states, and a link becomes a plain file.
                with opened.open(entry) as source, target.open("xb") as copy:
                    shutil.copyfileobj(source, copy)
    except FileExistsError:
        raise InputError(f"{where}: the archive holds two files of this name; pack it again") from None
    except NotImplementedError:
        raise InputError(
            f"{where}: packed by a method that is not read; unpack it, and name the folder"
        ) from None
    except _DAMAGED as error:
        raise InputError(f"{where}: damaged, or not a zip archive ({error}); fetch it again") from None
    except OSError as error:
        raise InputError(f"{where}: cannot be unpacked: {error.strerror or error}") from None


def _open(archive: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(archive, metadata_encoding="utf-8")  # macOS writes UTF-8 without saying so
    except UnicodeDecodeError:
        return zipfile.ZipFile(archive)


def _check_size(archive: Path, entries: list[zipfile.ZipInfo], free_bytes: int) -> None:
    size_bytes = sum(entry.file_size for entry in entries)
    fix = "unpack it yourself, and name the folder"
    if len(entries) > MAX_ENTRIES:
        raise InputError(f"{archive}: holds more than the limit of {MAX_ENTRIES:,} files; {fix}")
    if size_bytes > MAX_UNPACKED_BYTES:
        raise InputError(
            f"{archive}: unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**30} GiB; {fix}"
        )
    if size_bytes > max(_ANY_GROWTH_BYTES, MAX_GROWTH * archive.stat().st_size):
        raise InputError(f"{archive}: unpacks to more than the limit of {MAX_GROWTH} times its size; {fix}")
    if size_bytes > free_bytes:
        raise InputError(
            f"{archive}: unpacks to {size_bytes // 2**20:,} MiB, more than is free in "
            f"{tempfile.gettempdir()}; set TMPDIR to another folder"
        )


def _safe_parts(archive: Path, entry: zipfile.ZipInfo) -> tuple[str, ...]:
    name = PureWindowsPath(entry.filename)  # which takes both kinds of slash
    if entry.flag_bits & _ENCRYPTED:
        raise InputError(f"{archive}: is encrypted; unpack it with its password, and name the folder")
    names_a_drive = any(PureWindowsPath(part).drive for part in name.parts)
    if name.anchor or names_a_drive or ".." in name.parts or not name.parts:
        raise InputError(f"{archive}: the entry '{entry.filename}' points outside the archive; pack it again")
    if len(name.parts) > MAX_DEPTH:
        raise InputError(f"{archive}: its folders are nested past the limit of {MAX_DEPTH} levels")
    return name.parts
