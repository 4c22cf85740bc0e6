import shutil
from dataclasses import replace

import pytest

from slimlab.data import sources
from slimlab.engine.store import STORE_FOLDER, Store
from slimlab.engine.stored_splits import keep_splits, open_data
from slimlab.inference.split_rule import SplitRule
from slimlab.recipe.plan import make_plan
from tests.helpers import put, write_yolo


def test_a_rerun_takes_the_splits_from_the_cache_until_anything_changes(tmp_path, monkeypatch):
    root = write_yolo(tmp_path / "set")
    put(root / "data.yaml", "train: images/train\nval: images/val\nnames: [green, red]")
    shutil.copy(root / "images/train/01.png", root / "images/val/16.png")
    plan = make_plan(put(tmp_path / "r.yaml", "data: set"), {})
    first = open_data(plan, tmp_path)
    assert not (tmp_path / STORE_FOLDER).exists()
    keep_splits(first, Store(tmp_path / STORE_FOLDER))

    def search_again(*_):
        raise LookupError

    monkeypatch.setattr(sources, "complete_splits", search_again)
    again = open_data(plan, tmp_path)
    assert (again.fingerprint, again.notes, again.problems) == (
        first.fingerprint,
        first.notes,
        first.problems,
    )
    assert again.left_out_counts() == {"val": {"twins": 1}}

    with pytest.raises(LookupError):
        open_data(replace(plan, split=SplitRule(seed=1)), tmp_path)
    shutil.copy(root / "images/train/02.png", root / "images/val/17.png")
    with pytest.raises(LookupError):
        open_data(plan, tmp_path)
