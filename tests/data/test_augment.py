from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from slimlab.data.augment.copy_paste import paste_objects
from slimlab.data.augment.geometric import augmented
from slimlab.data.augment.options import Augment
from slimlab.data.augment.photometric import Photometric, color_jitter
from slimlab.data.resized import resize_all
from slimlab.data.sources import open_dataset
from slimlab.data.synthetic.small_objects import STYLES
from tests.helpers import sample, textured


@given(st.integers(0, 10_000))
def test_boxes_follow_their_pixels(images, seed):
    options = Augment(mosaic=0.5, rotate_90=0.5, rotate_45=0, flip=0.5, transpose=0.5, copy_paste=0.5)
    side = (64, 96)[seed % 2]
    image, boxes, class_ids = augmented(images[0], seed % 16, options, np.random.default_rng(seed), side)
    lead = image[..., :2].astype(int) - image[..., 2:]
    for class_id, channel in enumerate((1, 0)):
        outer, inner = np.zeros((2, side, side), bool)
        for x1, y1, x2, y2 in boxes[class_ids == class_id].round().astype(int):
            outer[max(0, y1 - 1) : y2 + 1, max(0, x1 - 1) : x2 + 1] = True
            inner[y1 + 1 : y2 - 1, x1 + 1 : x2 - 1] = True
        coloured = lead[..., channel] > 100
        assert coloured[inner].all()
        assert not (coloured & ~outer)[9:-9, 9:-9].any()  # slivers at the frame may go unlabelled


def test_a_square_box_keeps_its_size_at_45_degrees(images):
    options = Augment(mosaic=0, rotate_90=0, rotate_45=1, scale=0, shift=0)
    item = replace(images[0][0], sample=sample([[36, 20, 60, 44]]))
    _, boxes, _ = augmented([item], 0, options, np.random.default_rng(0))
    np.testing.assert_allclose(boxes, [[24, 24, 40, 40]], atol=0.2)


def test_the_filtered_mosaic_drops_boxes_of_which_under_a_fifth_is_left(images):
    def areas(min_visible):
        options = Augment(min_visible=min_visible, scale=0, rotate_45=0)
        pool = [replace(images[0][0], sample=sample([[30, 18, 60, 48]]))]  # 400 square pixels at 64 px
        boxes = np.vstack([augmented(pool, 0, options, np.random.default_rng(seed))[1] for seed in range(80)])
        return (boxes[:, 2:] - boxes[:, :2]).prod(axis=1)

    plain, filtered = areas(0), areas(0.2)
    assert plain.min() < 40
    assert filtered.tolist() == plain[plain >= 80].tolist()


@pytest.mark.parametrize("name", Photometric.model_fields)
def test_each_change_of_light_changes_pixels_a_little(name):
    image, rng = textured(0), np.random.default_rng(0)
    assert (color_jitter(image, Photometric(brightness=0), rng) == image).all()
    value = 0.1 if name == "hue" else 0.5 if name in ("brightness", "contrast", "saturation") else 1
    changed = color_jitter(image, Photometric(**{"brightness": 0, name: value}), rng)
    assert 0.1 < abs(changed.astype(int) - image).mean() < 50


def test_pasted_objects_bring_their_pixels_and_cover_no_other():
    (source,) = resize_all(open_dataset("builtin:psyllids").split("val")[:1], 256)
    image, taken = np.zeros((256, 256, 3), np.uint8), np.array([[0.0, 0, 100, 256]])
    boxes, class_ids = paste_objects(image, taken, source, np.random.default_rng(0))
    assert len(boxes) == len(class_ids) > 0
    assert not image[:, :100].any()

    def crops(pixels, boxes):
        return {pixels[y1:y2, x1:x2].tobytes() for x1, y1, x2, y2 in boxes.astype(int)}

    assert crops(image, boxes) <= crops(source.image, source.boxes_xyxy)


@pytest.mark.parametrize("name", ["sugarcane", *STYLES])
def test_drawn_scenes_are_seeded_and_marked_synthetic(name):
    first, second = open_dataset(f"builtin:{name}"), open_dataset(f"builtin:{name}")
    assert first.synthetic
    assert first.fingerprint == second.fingerprint
    pictures = [
        dataset.splits["val"][index].picture.read()
        for dataset, index in [(first, 0), (second, 0), (first, 1)]
    ]
    assert (pictures[0] == pictures[1]).all()
    assert (pictures[0] != pictures[2]).any()
