"""Gives cached files the names that people look for, without overwriting what older results name."""

import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.core.files import file_digest, read_json, replacing, write_json
from slimlab.report.results import RECIPE_NAME, RESULTS_NAME, Results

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
    """Returns whether they are new. Others that lay there become `results.N.json`, with their recipe."""
    path, earlier = folder / RESULTS_NAME, None
    with suppress(InputError):
        earlier = Results.read(path)
    is_new = earlier is None or earlier.model_dump() != results.model_dump()
    if is_new and path.exists():
        number = next(n for n in count(1) if not (folder / f"results.{n}.json").exists())
        shutil.copyfile(path, folder / f"results.{number}.json")
        if earlier and earlier.search and (folder / RECIPE_NAME).exists():
            shutil.copyfile(folder / RECIPE_NAME, folder / f"recipe.{number}.yaml")
    results.write(path)
    return is_new
