import cv2
import numpy as np
import pytest
from PIL import Image

from slimlab import InputError
from slimlab.data.bit_depth import fit_range
from slimlab.data.photos import Photo
from slimlab.data.sources import open_dataset
from slimlab.inference.pixel_range import PixelRange
from tests.helpers import put, scenes, textured, write_yolo

GREY = textured(0)[..., 0]


def read_all(paths):
    pixel_range = fit_range([Photo.open(path) for path in paths])
    photos = [Photo.open(path) for path in paths]
    return [Photo(**vars(photo) | {"pixel_range": pixel_range}).read() for photo in photos], pixel_range


@pytest.mark.parametrize(
    ("dtype", "suffix", "white"),
    [
        ("u2", ".png", 65535),
        ("u2", ".png", 4095),
        ("u2", ".tif", 1023),
        ("i4", ".tif", 65535),
        ("f4", ".tif", 1),
        ("f4", ".tif", 255),
    ],
)
def test_deep_photos_read_like_their_8_bit_twin(dtype, suffix, white, tmp_path):
    paths = [
        put(tmp_path / f"{n}{suffix}", (grey / 255 * white).astype(dtype))
        for n, grey in enumerate([GREY, GREY // 4])
    ]
    (bright, dim), pixel_range = read_all(paths)
    assert pixel_range == PixelRange(0, white)
    np.testing.assert_array_equal(bright[..., 1], GREY)
    np.testing.assert_array_equal(dim[..., 1], GREY // 4)


@pytest.mark.parametrize("suffix", [".png", ".tif"])
def test_12_bit_colour_keeps_its_levels(suffix, tmp_path):
    deep = (textured(0) / 255 * 4095).round().astype(np.uint16)
    cv2.imwrite(str(tmp_path / f"a{suffix}"), deep[..., ::-1])
    np.testing.assert_array_equal(read_all([tmp_path / f"a{suffix}"])[0][0], textured(0))


def test_a_deep_photo_is_turned_upright(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(GREY).astype(np.uint16) * 257).save(tmp_path / "a.png", exif=exif)
    np.testing.assert_array_equal(read_all([tmp_path / "a.png"])[0][0][..., 0], GREY)


def test_a_thermal_photo_is_stretched_in_spite_of_dead_pixels_and_gaps(tmp_path):
    kelvin = 290 + GREY.astype(np.float32) / 25
    kelvin[5, 5], kelvin[9, 9], kelvin[:3, :50] = 0, 6000, np.nan
    (read,), _ = read_all([put(tmp_path / "a.tif", kelvin)])
    assert np.median(abs(read[..., 0].astype(int) - GREY)) == 0


def test_photos_of_different_depths_are_refused(tmp_path):
    paths = [
        put(tmp_path / "a.tif", GREY.astype(np.uint16) * 257),
        put(tmp_path / "b.tif", GREY.astype("f4") / 255),
    ]
    with pytest.raises(InputError, match=r"b\.tif: .* would be blank; save all at one bit depth"):
        read_all(paths)


@pytest.mark.parametrize("pixels", [GREY.astype(np.uint16) * 257, GREY.astype(np.float32) / 255])
def test_a_photo_in_other_units_than_the_models_is_refused(pixels):
    with pytest.raises(InputError, match="the model's range is 0 to 4095"):
        PixelRange(0, 4095).to_rgb8(pixels)


def write_12_bit_set(root):
    write_yolo(root)
    for split, name, image, _ in scenes():
        deep = (image / 255 * 4095).round().astype(np.uint16)
        cv2.imwrite(str(root / "images" / split / f"{name}.png"), deep[..., ::-1])
    return root


def test_a_set_has_one_range(tmp_path):
    dataset = open_dataset(write_12_bit_set(tmp_path))
    assert dataset.pixel_range == PixelRange(0, 4095)
    np.testing.assert_array_equal(dataset.splits["train"][0].picture.read(), next(scenes())[2])
