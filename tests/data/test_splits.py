from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slimlab import InputError
from slimlab.data.dataset import Dataset
from slimlab.data.sources import open_dataset
from slimlab.data.splits.completion import complete_splits
from slimlab.data.splits.dealing import Deal, Group, draw_lot
from slimlab.data.splits.memory import remember
from slimlab.inference.seen_photos import NONE_SEEN, UNKNOWN
from slimlab.inference.split_rule import SplitRule
from tests.data.test_twins import as_jpeg, belt_photos, pan, photo
from tests.helpers import textured


def photos(seeds):
    return [photo(textured(seed), f"{seed}.jpg") for seed in seeds]


def split(given, seen=NONE_SEEN, to_score=None, **rule):
    """Each split's names. Every photo is in one split, or is listed as left out."""
    given = given if isinstance(given, dict) else {None: given}
    result = complete_splits("set", given, SplitRule(**rule), seen, to_score)
    names = {split: [sample.picture.name for sample in part] for split, part in result.samples.items()}
    names["left out"] = [one.sample.picture.name for one in result.left_out]
    every_name = [sample.picture.name for part in given.values() for sample in part]
    assert sorted(name for part in names.values() for name in part) == sorted(every_name)
    return {split: set(part) for split, part in names.items()}


def names_of(samples):
    return {sample.picture.name for sample in samples}


def memory_of(samples):
    return remember(Dataset("set", ["a"], complete_splits("set", {None: samples}, SplitRule()).samples))


def test_the_content_and_the_seed_decide_and_names_do_not():
    first = split(photos(range(40)))
    renamed = [photo(textured(seed), f"{39 - seed}.jpg") for seed in reversed(range(40))]
    assert {f"{39 - int(name[:-4])}.jpg" for name in split(renamed)["test"]} == first["test"]
    assert split(photos(range(40)), seed=1)["test"] != first["test"]


@given(st.integers(0, 10**6), st.integers(30, 200), st.integers(1, 200), st.integers(0, 10))
def test_adding_photos_and_twins_moves_none_out_of_training(seed, before, added, twins):
    def sides(count, with_twins):
        lots = [[draw_lot(seed, n, copy) for copy in range(1 + (n < with_twins))] for n in range(count)]
        groups = [Group(tuple(own), min(own), frozenset([0])) for own in lots]
        return Deal(groups, ("test", "val"), 0.1).sides()

    earlier = sides(before, 0)
    # A twin can take a held-out photo back to training, and the last one would have to be replaced.
    later = sides(
        before + added, twins if all(earlier[twins:].count(side) for side in ("test", "val")) else 0
    )
    assert {"test", "val"} <= set(earlier)
    assert all(now is None for then, now in zip(earlier[twins:], later[twins:], strict=False) if then is None)


@pytest.mark.parametrize("copies", [1, 3])
def test_a_tenth_of_many_groups_goes_to_each_split(copies):
    groups = [
        Group(tuple(draw_lot(n, copy) for copy in range(copies)), draw_lot(n), frozenset([0]))
        for n in range(3000)
    ]
    sides = Deal(groups, ("test", "val"), 0.1).sides()
    assert [sides.count("test"), sides.count("val")] == pytest.approx([300, 300], abs=3 * 17)  # 3 deviations


@settings(max_examples=8)
@given(st.lists(st.integers(1, 3), min_size=3, max_size=10))
def test_roboflows_copies_stay_together(copies):
    samples = [
        photo(textured(3 * n + copy), f"{n}_jpg.rf.{copy}.jpg")
        for n, count in enumerate(copies)
        for copy in range(count)
    ]
    sides = split(samples)
    sources = [{name.split("_")[0] for name in sides[side]} for side in ("train", "val", "test")]
    assert all(sources)
    assert sum(map(len, sources)) == len(copies)


def test_flipped_turned_and_cropped_copies_stay_with_their_photo():
    samples = []
    for seed in range(20):
        pixels = textured(seed)
        copies = pixels, pixels[:, ::-1], np.rot90(pixels), pixels[30:, 40:]
        samples += [photo(as_jpeg(copy), f"{seed} {kind}") for copy, kind in zip(copies, "abcd", strict=True)]
    sides = split(samples)
    sources = [{name.split()[0] for name in sides[side]} for side in ("train", "val", "test")]
    assert all(sources)
    assert (sum(map(len, sources)), sides["left out"]) == (20, set())


@pytest.mark.parametrize("seed", range(3))
def test_a_users_groups_stay_together_and_a_rare_class_is_everywhere(seed):
    samples = [
        photo(textured(n), f"plot{n // 2}_{n}.jpg", class_ids=[int(n in (0, 10, 20))]) for n in range(40)
    ]
    sides = split(samples, seed=seed, group=r"(plot\d+)_")
    plots = [{name.split("_")[0] for name in sides[side]} for side in ("train", "val", "test")]
    assert sum(map(len, plots)) == 20
    assert all(own & {"plot0", "plot5", "plot10"} for own in plots)


def test_a_group_pattern_that_matches_nothing():
    with pytest.raises(InputError, match="matches no file name"):
        split(photos([0]), group="plot")


def test_each_of_several_clips_stays_on_one_side():
    samples = [
        photo(frame, f"{clip}_{n}.jpg") for clip in range(5) for n, frame in enumerate(pan(clip, 8, 12))
    ]
    sides = split(samples)
    clips = [{name[0] for name in sides[side]} for side in ("train", "val", "test")]
    assert all(clips)
    assert sum(map(len, clips)) == 5


@pytest.mark.parametrize(("step_px", "renumbered"), [(40, 1), (10, 1), (40, 21)])
def test_one_long_clip_gives_its_ends_and_a_gap(step_px, renumbered):
    frames = {f"{n * renumbered % 50}": n for n in range(50)}
    views = pan(0, 50, step_px)
    sides = split([photo(views[n], name) for name, n in frames.items()])
    scoring = sides["val"] | sides["test"]
    assert all(sides.values())
    gap = min(abs(frames[ours] - frames[theirs]) for ours in scoring for theirs in sides["train"])
    assert gap * step_px >= 160  # half a frame


def test_a_fixed_camera_is_split_like_any_other():
    sides = split(belt_photos(40))
    assert [bool(part) for part in sides.values()] == [True, True, True, False]


def test_a_missing_test_split_comes_from_val():
    train, val = photos(range(10)), photos(range(10, 20))
    sides = split({"train": train, "val": val})
    assert sides["train"] == names_of(train)
    assert sides["test"] and sides["val"]


def test_a_missing_val_split_comes_from_train_unless_a_model_may_have_seen_that():
    train, test = photos(range(10)), photos(range(10, 20))
    given = {"train": train, "test": test}
    assert set() < split(given)["val"] < names_of(train)
    assert set() < split(given, UNKNOWN)["val"] < names_of(test)
    assert split(given, UNKNOWN, to_score="test")["test"] == names_of(test)


def test_twins_that_cross_given_splits_are_left_out():
    val = [*photos([10, 11]), photo(textured(3)[::-1], "of train")]
    test = [*photos([12]), photo(textured(11)[20:, 30:], "of val"), photo(textured(4), "the same")]
    assert split({"train": photos(range(10)), "val": val, "test": test})["left out"] == {
        "of train",
        "of val",
        "the same",
    }


@pytest.mark.parametrize("given", [None, "train"])
def test_a_model_of_unknown_past_needs_a_split_that_it_has_not_seen(given):
    with pytest.raises(InputError, match="does not tell which photos it was trained on"):
        split({given: photos(range(10))}, UNKNOWN, to_score="test")


@pytest.mark.parametrize(("given", "seen"), [("test", UNKNOWN), ("val", UNKNOWN), (None, NONE_SEEN)])
def test_a_folder_of_new_photos_is_scored_whole(given, seen):
    assert len(split({given: photos(range(10))}, seen, to_score="test")["test"]) == 10


@pytest.mark.parametrize("make", [lambda: photos(range(40)), lambda: belt_photos(40)], ids=["field", "belt"])
def test_a_model_knows_its_photos_when_they_are_saved_again(make):
    samples = make()
    first, seen = split(samples), memory_of(samples)
    assert split(samples, seen) == split(samples, seen, to_score="test") == first

    again = [replace(s, picture=replace(s.picture, pixels=as_jpeg(s.picture.pixels))) for s in samples]
    assert split({"test": again}, seen, to_score="test")["left out"] == first["train"]
    later = split(again, seen, to_score="test")
    assert set() < later["test"] <= first["test"] | first["val"]


def test_every_class_of_the_unsplit_tomatoes_reaches_every_split(real_data):
    dataset = open_dataset(real_data / "tomatoes")
    assert sum(len(s.class_ids) for part in dataset.splits.values() for s in part) == 1271
    for part in dataset.splits.values():
        assert len({i for s in part for i in s.class_ids}) == len(dataset.classes)


def test_the_reference_set_has_no_twins_and_the_blood_cells_have_some(real_data):
    assert open_dataset(real_data / "apples").left_out == []
    left_out = {
        one.sample.picture.name: one.twin.name for one in open_dataset(real_data / "blood_cells").left_out
    }
    assert left_out["BloodImage_00037.jpg"] == "BloodImage_00038.jpg"  # the same field, shot twice
