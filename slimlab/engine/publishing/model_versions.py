"""Gives cached files the names that people look for, without overwriting what older results name."""

import re
import shutil
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from slimlab.core.files import file_digest, read_json, replacing, write_json
from slimlab.core.outputs import Outputs
from slimlab.core.progress import Progress

CONTENTS = ".contents.json"  # in a version's folder: each file's digest
COMMAND = "run"  # as which both `run` and `compress` record their files


def versions_in(folder: Path) -> dict[int, Path]:
    found = (path.parent for path in folder.glob(f"v*/{CONTENTS}"))
    return {int(path.name[1:]): path for path in found if re.fullmatch(r"v\d+", path.name)}


def has_digest(path: Path, digest: str) -> bool:
    return path.is_file() and file_digest(path) == digest


def versioned_files(folder: Path) -> set[Path]:
    """The files in a variant's folder that are unchanged copies of a version's."""
    listed: set[tuple[str, str]] = set()
    for version in versions_in(folder).values():
        listed.update(read_json(version / CONTENTS).items())
    paths = {folder / Path(name).name for name, _ in listed}
    return {path for path in paths if path.is_file() and (path.name, file_digest(path)) in listed}


def store_version(files: Mapping[Path, str], folder: Path, outputs: Outputs, progress: Progress) -> Path:
    """Copies `files` (with their digests) to `folder/vN`, which it returns, and to `folder` as the newest."""
    earlier = versioned_files(folder)
    contents = {path.name: digest for path, digest in files.items()}
    version = _version_for(contents, folder)
    write_json(version / CONTENTS, contents)
    for path, digest in files.items():
        if not (version / path.name).exists():
            _copy(path, version / path.name)
        newest = folder / path.name
        if has_digest(newest, digest):
            continue
        if outputs.is_input(newest):
            progress.note(f"{newest} is this run's input and stays; the new one is in {version}")
        elif newest in earlier or outputs.may_replace(newest):
            _copy(path, newest)
        else:
            progress.note(f"{newest} is not slimlab's and stays; the new one is in {version}")
    for stale in earlier:
        if stale.name not in contents and not outputs.is_input(stale):
            stale.unlink()
    return version


def _version_for(contents: dict[str, str], folder: Path) -> Path:
    """The version that has this content, or else a new one. One that a user has changed is left alone."""
    versions = versions_in(folder)
    for _, version in sorted(versions.items()):
        if read_json(version / CONTENTS) != contents:
            continue
        present = [name for name in contents if (version / name).exists()]
        if all(has_digest(version / name, contents[name]) for name in present):
            return version
    later = (folder / f"v{number}" for number in count(max(versions, default=0) + 1))
    return next(version for version in later if not version.is_file() and not any(version.glob("[!.]*")))


def _copy(source: Path, target: Path) -> None:
    """A copy and not a link, so that nothing done to it can reach the store."""
    with replacing(target) as scratch:
        shutil.copyfile(source, scratch)
