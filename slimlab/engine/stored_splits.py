"""Keeps a set's splits in the cache, so that a rerun does not search for twins again."""

from pathlib import Path
from typing import Any

from slimlab.data.dataset import Dataset
from slimlab.engine.source_digest import source_digest
from slimlab.engine.store import STORE_FOLDER, Store
from slimlab.recipe.plan import Plan

_KIND = "splits"


def open_data(plan: Plan, workdir: Path) -> Dataset:
    """The plan's data, with the splits of an earlier run in `workdir` if there are any. Writes nothing."""
    store = Store(workdir / STORE_FOLDER)

    def recall(key: str) -> dict[str, Any] | None:
        entry = store.find(_KIND, _with_code(key))
        return entry.content if entry else None

    return plan.open_dataset(recall)


def keep_splits(dataset: Dataset, store: Store) -> None:
    if dataset.splits_record:
        key, record = dataset.splits_record
        store.make(_KIND, _with_code(key), lambda _: record)


def _with_code(key: str) -> list[str]:
    return [source_digest("data.sources"), key]
