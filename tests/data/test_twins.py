import io
from dataclasses import dataclass

import cv2
import numpy as np
import pytest
from PIL import Image

from slimlab.core.files import value_digest
from slimlab.data.dataset import Sample
from slimlab.data.formats.detect import read_labels
from slimlab.data.twins.alignment import whole_frame_map
from slimlab.data.twins.neighbours import near_codes
from slimlab.data.twins.search import TwinSearch
from slimlab.data.twins.sketches import sketch
from slimlab.data.twins.thumbnails import Thumbnail
from tests.helpers import scenes, textured

PATCH = (100, 80, 160, 140)


@dataclass(frozen=True, eq=False)
class InMemory:
    name: str
    pixels: np.ndarray

    @property
    def width(self):
        return self.pixels.shape[1]

    @property
    def height(self):
        return self.pixels.shape[0]

    def read(self, enough_px=None):
        return self.pixels

    def digest(self):
        return value_digest([self.pixels.shape, self.pixels[::5, ::5].tobytes().hex()])


def photo(pixels, name="a.jpg", boxes=(PATCH,), class_ids=None):
    return Sample(
        InMemory(name, np.ascontiguousarray(pixels)),
        np.array(boxes, np.float32).reshape(-1, 4),
        np.array(class_ids or [0] * len(boxes), np.int64),
        np.zeros(len(boxes), bool),
    )


def as_jpeg(pixels):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "JPEG", quality=80)
    return np.asarray(Image.open(file))


def pan(seed, frames, step_px):
    """The frames of a camera that moves along a wide scene."""
    scene = np.hstack([textured(1000 * (seed + 1) + part) for part in range(2 + frames * step_px // 320)])
    return [scene[:, step_px * frame :][:, :320] for frame in range(frames)]


def on_a_belt(centres, name):
    """A fixed camera's photo, with a round object at each of `centres`."""
    pixels = textured(0).copy()
    for x, y in centres:
        cv2.circle(pixels, (int(x), int(y)), 16, (20, 20, 20), -1)
        cv2.circle(pixels, (int(x), int(y)), 9, (250, 250, 250), -1)
    return photo(pixels, name, [(x - 16, y - 16, x + 16, y + 16) for x, y in centres])


def belt_photos(count):
    places = np.random.default_rng(0).integers(20, (300, 220), (count, 3, 2))
    return [on_a_belt(centres, f"{number}.jpg") for number, centres in enumerate(places)]


def twins_of(copies, originals):
    search = TwinSearch([*originals, *copies])
    rows = range(len(originals), len(originals) + len(copies))
    found = search.twins_in(list(range(len(originals))), list(rows))
    return [found.get(row) for row in rows]


COPIES = {
    "resized": lambda pixels: cv2.resize(pixels, (200, 200), interpolation=cv2.INTER_AREA),
    "mirrored": lambda pixels: pixels[:, ::-1],
    "upside down": lambda pixels: pixels[::-1],
    "quarter turn": np.rot90,
    "tilted": lambda pixels: np.asarray(Image.fromarray(pixels).rotate(15, Image.Resampling.BILINEAR)),
    "cropped": lambda pixels: pixels[len(pixels) // 5 :, : pixels.shape[1] * 4 // 5],
    "cropped and mirrored": lambda pixels: pixels[len(pixels) // 8 :, pixels.shape[1] // 4 :][:, ::-1],
    "grey": lambda pixels: np.asarray(Image.fromarray(pixels).convert("L").convert("RGB")),
    "other colours": lambda pixels: (pixels[..., ::-1] * (0.9, 0.6, 0.8) + 20).astype(np.uint8),
}


@pytest.mark.parametrize("change", COPIES)
def test_each_copy_finds_its_original(change):
    originals = [photo(textured(seed)) for seed in range(12)]
    copies = [photo(as_jpeg(COPIES[change](textured(seed))), boxes=()) for seed in range(6, 18)]
    assert twins_of(copies, originals) == [*range(6, 12), *[None] * 6]


@pytest.mark.parametrize("change", COPIES)
def test_copies_of_real_photos(change, real_data):
    originals = read_labels(real_data / "apples")[1].samples["val"][::10]
    copies = [photo(as_jpeg(COPIES[change](sample.picture.read())), boxes=()) for sample in originals]
    assert twins_of(copies, originals) == list(range(len(originals)))


def test_a_frame_of_a_pan_is_a_twin_while_it_shares_half_its_view():
    first, *later = [photo(frame, boxes=()) for frame in pan(0, 4, 70)]
    assert twins_of(later, [first]) == [0, 0, None]


def test_a_fixed_camera_gives_no_twins_but_for_its_copies():
    photos = belt_photos(40)
    copy = photo(as_jpeg(photos[7].picture.read()[:, ::-1]), boxes=())
    assert twins_of([*photos[30:], copy], photos[:30]) == [*[None] * 10, 7]


def test_objects_may_move_a_little_between_the_frames_of_a_fixed_camera():
    frames = [on_a_belt([(40 + 10 * n, 60), (150 + 10 * n, 170)], f"frame_{n:03}.jpg") for n in (8, 9)]
    assert twins_of(frames[1:], frames[:1]) == [0]


def test_like_objects_on_other_grounds_are_no_twins():
    photos = [photo(image, name, [box[1:] for box in boxes]) for _, name, image, boxes in scenes()]
    assert twins_of(photos[14:], photos[:14]) == [None] * 14


@pytest.mark.parametrize("variant", range(8))
def test_a_sketch_holds_each_flip_and_turn(variant):
    square = textured(0)[:96, :96]
    turned = cv2.warpAffine(square, whole_frame_map(variant, (96, 96), (96, 96)), (96, 96))
    ours, theirs = (sketch(Thumbnail.of(photo(pixels, boxes=()))) for pixels in (square, turned))
    assert ours[0, variant] == theirs[0, 0]


def test_near_codes_are_found_among_many():
    rng = np.random.default_rng(0)
    references = rng.integers(0, 2**64, (20_000, 1), np.uint64)
    queries = references[:100] ^ (np.uint64(0b10001) << rng.integers(0, 59, (100, 1), np.uint64))
    matches = near_codes(queries, references, 4)
    assert matches.queries.tolist() == matches.references.tolist() == list(range(100))
    assert set(matches.distances) == {2}


def test_a_trap_with_other_tiny_insects_is_no_twin():
    def trap(number):
        pixels = textured(0).copy()
        corners = np.random.default_rng(number).integers(0, (314, 234), (10, 2))
        for x, y in corners:
            pixels[y : y + 5, x : x + 5] = 0
        return photo(pixels, f"{number}.jpg", np.hstack([corners, corners + 5]))

    assert twins_of([trap(n) for n in range(1, 20, 2)], [trap(n) for n in range(0, 20, 2)]) == [None] * 10
