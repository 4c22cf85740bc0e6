import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from slimlab.compression.selection import select_by_ratio


@given(st.lists(st.integers(1, 12), min_size=1, max_size=8), st.floats(0, 0.999), st.sampled_from([1, 8, 16]))
def test_widths_are_aligned_never_empty_and_as_near_the_ratio_as_they_can_be(blocks, ratio, align):
    rng = np.random.default_rng(0)
    scores = {str(index): rng.random(align * count) * rng.random() for index, count in enumerate(blocks)}
    removed = select_by_ratio(scores, ratio, align)
    for name, values in scores.items():
        kept = np.delete(values, removed[name])
        assert len(kept) >= align
        assert len(kept) % align == 0
        assert values[removed[name]].max(initial=0) <= kept.min()
    reachable = min(ratio * sum(blocks), sum(blocks) - len(blocks)) * align
    assert abs(sum(map(len, removed.values())) - reachable) <= align / 2


def test_the_ranking_is_global():
    removed = select_by_ratio({"weak": np.arange(4) / 10, "strong": np.arange(4) + 1.0}, 0.5, 1)
    assert removed == {"weak": [0, 1, 2], "strong": [0]}


def test_tied_groups_lose_equal_shares():
    removed = select_by_ratio({"a": np.ones(32), "b": np.ones(128)}, 0.5, 8)
    assert [len(channels) for channels in removed.values()] == [16, 64]
