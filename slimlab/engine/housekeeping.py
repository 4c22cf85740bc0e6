"""What `checkpoints/` holds, which results need it, and removing the rest."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from slimlab.engine.publishing.model_versions import remove_version, versions_in
from slimlab.engine.store import STORE_FOLDER, Store
from slimlab.engine.workdir import no_run_at_work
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
    paths = [*_results_under(workdir / "reports"), *more_results]
    all_results = [Results.read(path) for path in paths]
    items = [*_versions(workdir, all_results), *_cache_entries(workdir, all_results)]
    return sorted(items, key=_listing_order)


def remove(workdir: Path, items: list[Item], more_results: list[Path]) -> list[Item]:
    """Removes those of `items` that are still unneeded, and returns them."""
    store = Store(workdir / STORE_FOLDER)
    shown = {item.path for item in items}
    with no_run_at_work(store, workdir):
        current = inventory(workdir, more_results)
        unneeded = [item for item in current if item.path in shown and not item.needed]
        for item in unneeded:
            if item.path.parent == store.root:
                shutil.rmtree(item.path)
            else:
                remove_version(item.path)
    return unneeded


def _versions(workdir: Path, all_results: list[Results]) -> Iterator[Item]:
    needed_folders: set[Path] = set()
    for results in all_results:
        for file in results.model_files():
            needed_folders.update(folder.resolve() for folder in file.parents)

    for variant_folder in sorted((workdir / "checkpoints").glob("[!.]*/*")):
        for number, path in sorted(versions_in(variant_folder).items()):
            yield Item(
                path,
                recipe=variant_folder.parent.name,
                variant=variant_folder.name,
                what=f"files, version {number}",
                size_bytes=_size_bytes(path),
                needed=path.resolve() in needed_folders,
            )


def _cache_entries(workdir: Path, all_results: list[Results]) -> Iterator[Item]:
    owners: dict[str, tuple[str, str]] = {}  # the first recipe and variant that name each entry
    for results in all_results:
        for variant_name, variant in results.variants.items():
            for stage in variant.stages:
                owners.setdefault(stage.entry, (results.name, variant_name))
        for entry in results.cached:
            owners.setdefault(entry, (results.name, ""))

    for path in sorted((workdir / STORE_FOLDER).glob("*-*")):
        state = "unfinished" if path.suffix else "cached"
        kind = path.name.partition("-")[0]
        recipe, variant_name = owners.get(path.name, ("", ""))
        yield Item(path, recipe, variant_name, f"{state} {kind}", _size_bytes(path), path.name in owners)


def _listing_order(item: Item) -> tuple[bool, str, bool, str]:
    """By recipe and then by variant. What has none comes last."""
    return not item.recipe, item.recipe, not item.variant, item.variant


def _results_under(folder: Path) -> list[Path]:
    """In each folder, `results.json` comes before the earlier ones."""

    def is_results(path: Path) -> bool:
        return path.name.startswith("results.") or b'"rows"' in path.read_bytes()

    found = [path for path in folder.rglob("*.json") if is_results(path)]
    return sorted(found, key=lambda path: (path.parent, len(path.name)))


def _size_bytes(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
