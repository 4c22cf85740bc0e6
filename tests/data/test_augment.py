from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from slimlab.data.augment import Augment, augmented
from slimlab.data.sources import open_dataset
from tests.helpers import sample


@given(st.integers(0, 10_000))
def test_boxes_follow_their_pixels(images, seed):
    options = Augment(mosaic=0.5, rotate_90=0.5, rotate_45=0)
    image, boxes, class_ids = augmented(images[0], seed % 16, options, np.random.default_rng(seed))
    lead = image[..., :2].astype(int) - image[..., 2:]
    for class_id, channel in enumerate((1, 0)):
        outer, inner = np.zeros((2, 64, 64), bool)
        for x1, y1, x2, y2 in boxes[class_ids == class_id].round().astype(int):
            outer[max(0, y1 - 1) : y2 + 1, max(0, x1 - 1) : x2 + 1] = True
            inner[y1 + 1 : y2 - 1, x1 + 1 : x2 - 1] = True
        coloured = lead[..., channel] > 100
        assert coloured[inner].all()
        assert not (coloured & ~outer)[6:-6, 6:-6].any()  # slivers at the frame may go unlabelled


def test_a_square_box_keeps_its_size_at_45_degrees(images):
    options = Augment(mosaic=0, rotate_90=0, rotate_45=1, scale=0, shift=0)
    item = replace(images[0][0], sample=sample([[36, 20, 60, 44]]))
    _, boxes, _ = augmented([item], 0, options, np.random.default_rng(0))
    np.testing.assert_allclose(boxes, [[24, 24, 40, 40]], atol=0.2)


def test_drawn_scenes_are_seeded_and_marked_synthetic():
    first, second = open_dataset("builtin:sugarcane"), open_dataset("builtin:sugarcane")
    assert first.synthetic
    assert first.fingerprint == second.fingerprint
    pictures = [
        dataset.splits["val"][index].picture.read()
        for dataset, index in [(first, 0), (second, 0), (first, 1)]
    ]
    assert (pictures[0] == pictures[1]).all()
    assert (pictures[0] != pictures[2]).any()
