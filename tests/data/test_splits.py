from dataclasses import dataclass, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slimlab import InputError
from slimlab.core.split_rule import SplitRule
from slimlab.data.formats.split_names import split_named
from slimlab.data.sources import open_dataset
from slimlab.data.splits import complete_splits
from tests.helpers import sample, textured


@dataclass(frozen=True)
class Drawn:
    name: str
    content: int

    def read(self, enough_px=None):
        return textured(self.content)[::5, ::5]

    def digest(self):
        return self.name


def photo(name, content, class_ids=(0,)):
    return replace(sample([[0, 0, 5, 5]] * len(class_ids), class_ids), picture=Drawn(name, content))


def split(samples, **rule):
    splits, _ = complete_splits({None: samples}, SplitRule(**rule))
    assert sorted(s.picture.name for part in splits.values() for s in part) == sorted(
        s.picture.name for s in samples
    )
    return list(splits.values())


@given(st.lists(st.integers(1, 3), min_size=3, max_size=20), st.integers(0, 10))
def test_unsplit_photos_land_once_with_their_copies(copies, backgrounds):
    samples = [
        photo(f"{n}_jpg.rf.{copy}.jpg", 3 * n + copy)
        for n, count in enumerate(copies)
        for copy in range(count)
    ]
    samples += [photo(f"empty{index}.jpg", 100 + index, ()) for index in range(backgrounds)]
    photos = [{s.picture.name.split("_")[0] for s in part if len(s.class_ids)} for part in split(samples)]
    assert all(photos)
    assert sum(map(len, photos)) == len(copies)


@pytest.mark.parametrize("seed", range(4))
def test_look_alikes_and_a_users_groups_stay_together_and_a_rare_class_is_everywhere(seed):
    samples = [photo(f"plot{n // 2}_{n}.jpg", n, (0, 1) if n in (0, 10, 20) else (0,)) for n in range(60)]
    samples += [photo(f"IMG{n}.jpg", n) for n in range(0, 60, 3)]
    parts = split(samples, seed=seed, group=r"(plot\d+)_")
    assert sum(len({s.picture.content // 2 for s in part}) for part in parts) == 30
    assert all(any(1 in s.class_ids for s in part) for part in parts)
    assert [6 <= len(part) <= 10 for part in parts] == [False, True, True]


def test_the_seed_decides_and_the_order_of_files_does_not():
    samples = [photo(f"{n}.jpg", n) for n in range(40)]
    first, backwards, other = (
        {s.picture.name for s in split(given, seed=seed)[2]}
        for given, seed in [(samples, 0), (samples[::-1], 0), (samples, 1)]
    )
    assert first == backwards != other


def test_a_fixed_camera_can_still_be_split():
    assert list(map(len, split([photo(f"{n}.jpg", 0) for n in range(20)]))) == [16, 2, 2]


def test_a_group_pattern_that_matches_nothing():
    with pytest.raises(InputError, match="matches no file name"):
        split([photo("a.jpg", 0)], group="plot")


def test_every_class_of_the_unsplit_tomatoes_reaches_every_split(real_data):
    dataset = open_dataset(real_data / "tomatoes")
    assert sum(len(s.class_ids) for part in dataset.splits.values() for s in part) == 1271
    for part in dataset.splits.values():
        assert len({i for s in part for i in s.class_ids}) == len(dataset.classes)


def test_split_names():
    names = ["Train", "valid", "instances_val2017", "testing", "interval", "latest"]
    assert list(map(split_named, names)) == ["train", "val", "val", "test", None, None]
