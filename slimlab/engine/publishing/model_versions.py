"""Gives cached files the names that people look for, without overwriting what older results name.

A variant's folder has a folder `vN` for each set of files that a run has given, and a copy of the newest set.
Files go by their path within that set, so a stage's folder keeps its shape.
"""

import re
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from slimlab.core.files import file_digest, read_json, replacing, write_json
from slimlab.core.output_record import OutputRecord
from slimlab.core.outputs import Outputs
from slimlab.core.progress import Progress

CONTENTS = ".contents.json"  # in a version's folder: each file's digest
COMMAND = "run"  # as which both `run` and `compress` record their files


@dataclass(frozen=True)
class CachedFile:
    path: Path
    digest: str


def versions_in(folder: Path) -> dict[int, Path]:
    """The versions in a variant's folder, by number."""
    versions = {}
    for contents in folder.glob(f"v*/{CONTENTS}"):
        version = contents.parent
        if re.fullmatch(r"v\d+", version.name):
            versions[int(version.name[1:])] = version
    return versions


def versioned_files(folder: Path) -> set[Path]:
    """The files in a variant's folder that are unchanged copies of a version's."""
    listed: set[tuple[str, str]] = set()
    for version in versions_in(folder).values():
        listed.update(_contents_of(version).items())
    present = {name for name, _ in listed if (folder / name).is_file()}
    return {folder / name for name in present if (name, file_digest(folder / name)) in listed}


def store_version(
    files: Mapping[str, CachedFile], folder: Path, outputs: Outputs, progress: Progress
) -> Path:
    """Copies `files`, by name, to `folder/vN`, which it returns, and to `folder` as the newest."""
    earlier = versioned_files(folder)
    contents = {name: file.digest for name, file in files.items()}
    version = _version_for(contents, folder)
    write_json(version / CONTENTS, contents)
    for name, file in files.items():
        if not (version / name).exists():
            _copy(file.path, version / name)

    stale = earlier - {folder / name for name in files}
    _remove_files([path for path in stale if not outputs.is_input(path)], folder)
    for name, file in files.items():
        newest = folder / name
        reason_to_stay = _put_newest(file, newest, newest in earlier, outputs)
        if reason_to_stay:
            progress.note(f"{reason_to_stay} and stays; the new one is in {version}")
    return version


def _put_newest(file: CachedFile, newest: Path, is_earlier_copy: bool, outputs: Outputs) -> str | None:
    """Returns why not, if something else has to stay there."""
    if _has_digest(newest, file.digest):
        return None
    in_the_way = _file_above(newest)
    if in_the_way:
        return f"{in_the_way} is not slimlab's"
    if outputs.is_input(newest):
        return f"{newest} is this run's input"
    if not is_earlier_copy and not outputs.may_replace(newest):
        return f"{newest} is not slimlab's"
    _copy(file.path, newest)
    return None


def remove_version(version: Path) -> None:
    """A file that a user has added or changed stays, and so do the folders around it."""
    contents = _contents_of(version)
    for name, digest in contents.items():
        newest = version.parent / name
        if _has_digest(newest, digest):  # the list that proves it ours is about to go
            OutputRecord(newest.parent).add(newest.name, COMMAND, digest)
    unchanged = [version / name for name, digest in contents.items() if _has_digest(version / name, digest)]
    _remove_files([*unchanged, version / CONTENTS], version.parent)


def _contents_of(version: Path) -> dict[str, str]:
    """Files are removed by this list, so a name that leads out of the folder does not count."""
    listed = read_json(version / CONTENTS)
    return {name: listed[name] for name in listed if not Path(name).anchor and ".." not in Path(name).parts}


def _version_for(contents: dict[str, str], folder: Path) -> Path:
    """The version that has this content, or else a new one. One that a user has changed is left alone."""
    versions = versions_in(folder)
    for _, version in sorted(versions.items()):
        if read_json(version / CONTENTS) != contents:
            continue
        present = [name for name in contents if (version / name).exists() or _file_above(version / name)]
        if all(_has_digest(version / name, contents[name]) for name in present):
            return version
    numbers = count(max(versions, default=0) + 1)
    later = (folder / f"v{number}" for number in numbers)
    return next(version for version in later if not version.is_file() and not any(version.glob("[!.]*")))


def _has_digest(path: Path, digest: str) -> bool:
    return path.is_file() and file_digest(path) == digest


def _file_above(path: Path) -> Path | None:
    """A file that stands where `path` needs a folder."""
    return next((parent for parent in path.parents if parent.is_file()), None)


def _copy(source: Path, target: Path) -> None:
    """A copy and not a link, so that nothing done to it can reach the store."""
    with replacing(target) as scratch:
        shutil.copyfile(source, scratch)


def _remove_files(paths: Iterable[Path], root: Path) -> None:
    """Also removes the folders under `root` that this leaves empty."""
    for path in paths:
        path.unlink()
        inner_folders = path.relative_to(root).parents[:-1]
        with suppress(OSError):  # the first that is not empty ends it
            for inner in inner_folders:
                (root / inner).rmdir()
