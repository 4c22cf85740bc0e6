"""Exported files of format 1, which every later release must open. Add to tests/stored; change nothing.

Version 0.1.0 made both INT8 files from checkpoint-1.safetensors, and gave the figures that are expected here.
"""

from pathlib import Path

import numpy as np
import pytest

import slimlab
from slimlab.inference import metadata
from slimlab.inference.seen_photos import UNKNOWN

STORED = Path(__file__).parents[1] / "stored"
RAMP = np.linspace(0, 255, 64 * 64 * 3).astype(np.uint8).reshape(64, 64, 3)


def test_there_is_a_file_of_the_current_format():
    assert (STORED / f"exported-{metadata.FORMAT}.onnx").is_file()


@pytest.mark.parametrize("name", ["exported-1.onnx", "exported-1.xml"])
def test_a_file_of_format_1_opens_whole(name):
    expected = metadata.Metadata(["green", "red"], image_size=64, confidence=0.4, nms_iou=0.6, seen=UNKNOWN)
    assert slimlab.Predictor(STORED / name).metadata == expected
    inspection = slimlab.inspect(STORED / name)
    assert (inspection.params, inspection.macs) == (30_874, 1_118_592)
    assert slimlab.gate(STORED / name, max_size="300KB").passed


@pytest.mark.parametrize(
    ("name", "best_boxes", "best_scores"),
    [
        ("exported-1.onnx", [[50.446, 0, 64, 45.335], [44.207, 0, 64, 64]], [0.020304, 0.019247]),
        ("exported-1.xml", [[48.815, 0, 64, 43.775], [44.319, 0, 64, 64]], [0.017724, 0.015739]),
    ],
)
def test_a_file_of_format_1_gives_the_boxes_that_it_gave(name, best_boxes, best_scores):
    found = slimlab.Predictor(STORED / name, confidence=0.015)(RAMP)
    assert found.class_ids.tolist() == [0, 0]
    np.testing.assert_allclose(found.boxes_xyxy, best_boxes, rtol=2e-3)
    np.testing.assert_allclose(found.scores, best_scores, rtol=2e-3)
