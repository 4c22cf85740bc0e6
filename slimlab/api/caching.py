"""Listing and cleaning a work folder's checkpoints."""

from collections.abc import Sequence
from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.engine.housekeeping import Item, inventory, remove


def cache(workdir: str | Path = ".", *, keep: Sequence[str | Path] = ()) -> list[Item]:
    """What `checkpoints/` holds. An item is `needed` if results under `reports/` or in `keep` refer to it."""
    if not (folder := Path(workdir).expanduser()).is_dir():
        raise InputError(f"{workdir}: no such folder")
    return inventory(folder, list(map(Path, keep)))


def clean_cache(
    items: list[Item], workdir: str | Path = ".", *, keep: Sequence[str | Path] = ()
) -> list[Item]:
    """Removes those of `items`, as `cache` listed them, that nothing needs. Returns them."""
    return remove(Path(workdir).expanduser(), items, list(map(Path, keep))) if items else []
