"""Listing and cleaning a work folder's checkpoints."""

from collections.abc import Sequence
from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.engine.housekeeping import Item, inventory, remove


def cache(workdir: str | Path = ".", *, keep: Sequence[str | Path] = ()) -> list[Item]:
    """Lists what a work folder's `checkpoints/` holds.

    Args:
        workdir: The folder that has `checkpoints/` and `reports/`.
        keep: Results files outside `reports/`, whose models are needed too.

    Returns:
        An item for each folder, with its `path` and `size_bytes`. It is `needed` if results refer to it.

    Raises:
        InputError: `workdir` is not a folder.

    Example:
        >>> unneeded = [item.path for item in slimlab.cache() if not item.needed]
    """
    folder = Path(workdir).expanduser()
    if not folder.is_dir():
        raise InputError(f"{workdir}: no such folder")
    return inventory(folder, [Path(name) for name in keep])


def clean_cache(
    items: list[Item], workdir: str | Path = ".", *, keep: Sequence[str | Path] = ()
) -> list[Item]:
    """Removes folders of `checkpoints/` that no results refer to, without asking.

    Args:
        items: What to remove, as `cache` listed it. An item that is needed stays.
        workdir: The folder that `cache` was given.
        keep: Results files outside `reports/`, whose models must stay too.

    Returns:
        The items that were removed.

    Raises:
        SlimlabError: A run is at work in `workdir`.

    Example:
        >>> removed = slimlab.clean_cache(slimlab.cache())
    """
    if not items:
        return []
    return remove(Path(workdir).expanduser(), items, [Path(name) for name in keep])
