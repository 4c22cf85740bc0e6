"""Gives cached files the names that people look for, without overwriting what older results name."""

import re
import shutil
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.core.files import file_digest, read_json, replacing, write_json
from slimlab.report.results import RESULTS_NAME, Results

CONTENTS = ".contents.json"  # in a version's folder: each file's digest


def versions_in(folder: Path) -> dict[int, Path]:
    found = (path.parent for path in folder.glob(f"v*/{CONTENTS}"))
    return {int(path.name[1:]): path for path in found if re.fullmatch(r"v\d+", path.name)}


def hand_out(files: Mapping[Path, str], folder: Path) -> Path:
    """Copies `files` (with their digests) to `folder/vN`, which it returns, and to `folder` as the newest."""
    contents = {path.name: digest for path, digest in files.items()}
    known = {number: read_json(path / CONTENTS) for number, path in versions_in(folder).items()}
    number = next((n for n in known if known[n] == contents), max(known, default=0) + 1)
    write_json((version := folder / f"v{number}") / CONTENTS, contents)
    for path, digest in files.items():
        for target in (version / path.name, folder / path.name):
            if not target.is_file() or file_digest(target) != digest:
                # A copy and not a link, so that nothing done to it can reach the store.
                with replacing(target) as scratch:
                    shutil.copyfile(path, scratch)
    for name, digest in {
        item for older in known.values() for item in older.items() if item[0] not in contents
    }:
        if (stale := folder / name).is_file() and file_digest(stale) == digest:
            stale.unlink()
    return version


def write_results(results: Results, folder: Path) -> bool:
    """Returns whether they are new. Other results that lay there become `results.N.json`."""
    path, is_new = folder / RESULTS_NAME, True
    if path.exists():
        try:
            is_new = Results.read(path).model_dump() != results.model_dump()
        except InputError:
            is_new = True
        if is_new:
            shutil.copyfile(
                path, next(p for n in count(1) if not (p := folder / f"results.{n}.json").exists())
            )
    results.write(path)
    return is_new
