import os
import sys

import numpy as np
import pytest
from PIL import Image

import slimlab
from slimlab.data.sources import open_dataset
from tests.data.formats.test_readers import assert_is_the_clean_set
from tests.helpers import write_yolo


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.parametrize("format", ["yolo", "voc", "coco"])
def test_any_file_name_survives_conversion(format, tmp_path):
    source = write_yolo(tmp_path / "in")
    endings = [os.fsdecode("甘蔗".encode("gbk")), "蔗" * 83, "a\nb", "a\\b", ".jpg"]
    for number, ending in enumerate(endings):
        for path in list(source.glob(f"*/train/{number:02d}.*")):
            path.rename(path.with_name(path.stem + ending + path.suffix))
    assert_is_the_clean_set(open_dataset(slimlab.convert_data(source, tmp_path / "out", to=format)))


def test_a_turned_photo_keeps_its_bit_depth(tmp_path):
    stored = np.random.default_rng(0).integers(0, 2**16, (64, 96), np.uint16)
    exif = Image.Exif()
    exif[0x0112] = 3
    Image.fromarray(stored).save(write_yolo(tmp_path / "in") / "images/train/00.png", exif=exif)
    slimlab.convert_data(tmp_path / "in", tmp_path / "out", to="coco")
    with Image.open(tmp_path / "out/train/00.png") as written:
        np.testing.assert_array_equal(written, stored[::-1, ::-1])
        assert not written.getexif()
