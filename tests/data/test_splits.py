from hypothesis import given
from hypothesis import strategies as st

from slimlab.data.splits import complete_splits, split_named
from tests.helpers import sample


@given(st.lists(st.integers(1, 3), min_size=3, max_size=40), st.integers(0, 30))
def test_unsplit_photos_land_once_with_their_copies(copies, backgrounds):
    samples = [
        sample([[0, 0, 5, 5]], name=f"{photo}_jpg.rf.{copy}.jpg")
        for photo, count in enumerate(copies)
        for copy in range(count)
    ]
    samples += [sample([], name=f"empty{index}.jpg") for index in range(backgrounds)]
    splits, _ = complete_splits({None: samples})
    assert sorted(s.picture.name for part in splits.values() for s in part) == sorted(
        s.picture.name for s in samples
    )
    photos = [{s.picture.name.split("_")[0] for s in part if len(s.class_ids)} for part in splits.values()]
    assert all(photos)
    assert sum(map(len, photos)) == len(copies)


def test_split_names():
    names = ["Train", "valid", "instances_val2017", "testing", "interval", "latest"]
    assert list(map(split_named, names)) == ["train", "val", "val", "test", None, None]
