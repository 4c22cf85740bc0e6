import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from slimlab.inference.detections import Detections, areas
from slimlab.inference.letterbox import Tiling, letterboxes
from slimlab.inference.tiles import merge_views

TILING = Tiling(200, 0.25)


def seen_by_a_perfect_model(view, boxes, smallest_px):
    """Each box as far as the view shows it, in input pixels."""
    corner = np.array([view.left, view.top] * 2)
    cut = (boxes - corner).clip(0, [view.width, view.height] * 2) * view.scale_xyxy
    cut = cut[areas(cut) >= smallest_px**2] + view.offset_xy * 2
    return Detections(cut, np.full(len(cut), 0.9, np.float32), np.zeros(len(cut), int))


@given(st.integers(30, 900), st.integers(30, 900))
def test_tiles_cover_the_photo_and_overlap(width, height):
    cover = np.zeros((height, width), int)
    whole, *tiles = letterboxes(width, height, 64, TILING)
    for left, top, right, bottom in (view.window_xyxy for view in tiles or [whole]):
        assert left >= 0 and top >= 0 and right <= width and bottom <= height
        cover[top:bottom, left:right] += 1
    assert cover.all()
    assert np.diff(TILING.starts(width)).max(initial=0) <= 150


@given(st.integers(0, 480), st.integers(0, 380), st.integers(8, 300), st.integers(8, 300), st.booleans())
def test_an_object_is_found_once_and_whole_wherever_the_seams_fall(x, y, width, height, whole_view_sees):
    boxes = np.array([[x, y, min(x + width, 500), min(y + height, 400)]], float)
    views = letterboxes(500, 400, 200, TILING)
    seen = [
        seen_by_a_perfect_model(view, boxes, 1 if whole_view_sees or view != views[0] else 999)
        for view in views
    ]
    found = merge_views(views, seen, TILING, 0.5, 100)
    np.testing.assert_allclose(found.boxes_xyxy, boxes, atol=2)


def test_a_dense_photo_keeps_all_its_objects():
    corners = np.stack(np.meshgrid(np.arange(3, 480, 17), np.arange(3, 380, 17)), axis=2).reshape(-1, 2)
    boxes, views = np.hstack([corners, corners + 12]), letterboxes(500, 400, 200, TILING)
    found = merge_views(
        views, [seen_by_a_perfect_model(view, boxes, 1) for view in views], TILING, 0.5, 10_000
    )
    assert sorted(found.boxes_xyxy.round().tolist()) == sorted(boxes.tolist())


@pytest.mark.parametrize(("size", "overlap"), [(8, 0.2), (100, 0), (100, 1)])
def test_bad_tilings(size, overlap):
    with pytest.raises(ValueError, match="size must be"):
        Tiling(size, overlap)
