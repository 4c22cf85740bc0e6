import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torchvision.ops import batched_nms

from slimlab import SlimlabError
from slimlab.inference.detections import NMS_IOU, candidates, suppress
from slimlab.inference.letterbox import Letterbox
from slimlab.metrics.agreement import check_agreement


@given(st.integers(40, 500), st.integers(40, 500))
def test_a_patch_seen_through_the_letterbox_maps_back_to_its_place(width, height):
    box = np.array([width // 4, height // 2, width // 2 + 8, height - 4])
    photo = np.zeros((height, width, 3), np.uint8)
    photo[box[1] : box[3], box[0] : box[2]] = 255
    letterbox = Letterbox(width, height, 128)
    seen = letterbox.pad(letterbox.resize(photo))
    rows, columns = np.nonzero(seen[..., 0] > 127)
    found = letterbox.to_photo(np.array([[columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]]))
    assert seen.shape == (128, 128, 3)
    assert (abs(found[0] - box) * letterbox.scale_xyxy).max() <= 0.75


def test_suppression_equals_torchvisions():
    rng = np.random.default_rng(0)
    corners = rng.uniform(-10, 60, (200, 2))
    boxes = np.hstack([corners, corners + rng.uniform(10, 40, (200, 2))]).astype(np.float32)
    scores = rng.uniform(0.01, 1, (200, 2)).astype(np.float32)
    flat = torch.tensor(boxes).repeat_interleave(2, 0), torch.tensor(scores).flatten(), torch.arange(400) % 2
    kept = batched_nms(*flat, NMS_IOU)
    ours = suppress(candidates(boxes, scores, 0, 400), NMS_IOU, 400)
    assert 0 < len(kept) < 400
    np.testing.assert_array_equal(ours.scores, flat[1][kept])
    np.testing.assert_array_equal(ours.class_ids, flat[2][kept])
    for limit in (1, 20, 60):
        few = suppress(candidates(boxes, scores, 0, 400), NMS_IOU, limit)
        for class_id in (0, 1):
            expected = ours.scores[ours.class_ids == class_id][:limit]
            np.testing.assert_array_equal(few.scores[few.class_ids == class_id], expected)


def test_nothing_above_the_floor_gives_no_detections():
    none = candidates(np.ones((5, 4), np.float32), np.zeros((5, 2), np.float32), 0.001, 100)
    assert suppress(none, NMS_IOU, 100).boxes_xyxy.shape == (0, 4)


@pytest.mark.parametrize("wrong", [[0.5, 0.51], [0.5, np.nan], [0.5]])
def test_disagreement_raises(wrong):
    with pytest.raises(SlimlabError, match="fusion changed"):
        check_agreement("fusion", [np.ones(2), np.array([0.5, 0.5])], [np.ones(2), np.array(wrong)])
