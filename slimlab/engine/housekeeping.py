"""What `checkpoints/` holds, which results need it, and removing the rest."""

import shutil
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from filelock import Timeout

from slimlab.core.errors import SlimlabError
from slimlab.core.files import read_json
from slimlab.core.output_record import OutputRecord
from slimlab.engine.publishing.model_versions import COMMAND, CONTENTS, has_digest, versions_in
from slimlab.engine.store import STORE_FOLDER, Store
from slimlab.inference.model_files import model_parts
from slimlab.results.file import Results


@dataclass(frozen=True)
class Item:
    """A version of a variant's files, or an entry of the cache."""

    path: Path
    recipe: str  # empty for a cache entry that no results name
    variant: str
    what: str
    size_bytes: int
    needed: bool


def inventory(workdir: Path, more_results: list[Path]) -> list[Item]:
    """Every results file under `reports/` counts. One that cannot be read raises, as it may need anything."""
    folders = set()
    owners = defaultdict(list)
    for path in [*_results_under(workdir / "reports"), *more_results]:
        results = Results.read(path)
        named = [*(row.file for row in results.rows), *(one.checkpoint for one in results.variants.values())]
        folders |= {
            part.parent.resolve() for file in named for part in model_parts(results.path.parent / file)
        }
        for name, variant in results.variants.items():
            for stage in variant.stages:
                owners[stage.entry].append((results.name, name))
        for entry in results.cached:
            owners[entry].append((results.name, ""))

    items = []
    for variant_folder in sorted((workdir / "checkpoints").glob("[!.]*/*")):
        for number, path in sorted(versions_in(variant_folder).items()):
            names = variant_folder.parent.name, variant_folder.name, f"files, version {number}"
            items.append(Item(path, *names, _size(path), path.resolve() in folders))
    for path in sorted((workdir / STORE_FOLDER).glob("*-*")):
        kind = f"{'unfinished' if path.suffix else 'cached'} {path.name.partition('-')[0]}"
        recipe, variant_name = owners[path.name][0] if owners[path.name] else ("", "")
        items.append(Item(path, recipe, variant_name, kind, _size(path), bool(owners[path.name])))
    return sorted(items, key=lambda item: (not item.recipe, item.recipe, not item.variant, item.variant))


def remove(workdir: Path, items: list[Item], more_results: list[Path]) -> list[Item]:
    """Those of `items` that are still unneeded. A version's file that a user added or changed stays."""
    store = Store(workdir / STORE_FOLDER)
    with ExitStack() as held:
        try:
            held.enter_context(store.lock("door"))
            for path in store.root.glob("locks/run-*"):
                held.enter_context(store.lock(path.name).acquire(blocking=False))
        except Timeout:
            raise SlimlabError(f"{workdir}: a run is at work there; clean up when it has ended") from None
        shown = {item.path for item in items}
        doomed = [item for item in inventory(workdir, more_results) if item.path in shown and not item.needed]
        for item in doomed:
            if item.path.parent == store.root:
                shutil.rmtree(item.path)
            else:
                _remove_version(item.path)
    return doomed


def _remove_version(version: Path) -> None:
    record = OutputRecord(version.parent)
    for listed, digest in read_json(version / CONTENTS).items():
        name = Path(listed).name
        if has_digest(version.parent / name, digest):  # the list that proves it ours is about to go
            record.add(name, COMMAND, digest)
        if has_digest(version / name, digest):
            (version / name).unlink()
    (version / CONTENTS).unlink()
    if not any(version.iterdir()):
        version.rmdir()


def _results_under(folder: Path) -> list[Path]:
    def is_results(path: Path) -> bool:
        return path.name.startswith("results.") or b'"rows"' in path.read_bytes()

    return sorted(filter(is_results, folder.rglob("*.json")), key=lambda path: (path.parent, len(path.name)))


def _size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
