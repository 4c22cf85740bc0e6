"""Files of each format version, which every later release must open. Add to tests/stored; change nothing."""

import json
from pathlib import Path

import pytest
import torch

import slimlab
from slimlab.checkpoint import header
from slimlab.checkpoint.file import load_checkpoint
from slimlab.inference.seen_photos import UNKNOWN
from slimlab.results import file as results
from tests.helpers import put, write_yolo

STORED = Path(__file__).parents[1] / "stored"


def test_there_is_a_file_of_each_current_format():
    names = f"checkpoint-{header.FORMAT}.safetensors", f"results-{results.FORMAT}.json"
    assert all((STORED / name).is_file() for name in names)


@torch.no_grad()
def test_a_checkpoint_of_format_1_gives_the_boxes_that_it_gave():
    model = load_checkpoint(STORED / "checkpoint-1.safetensors")
    assert (model.card.classes, model.card.confidence, model.card.nms_iou) == (["green", "red"], 0.4, 0.6)
    (boxes,), (scores,) = model.detect(torch.linspace(0, 1, 3 * 64 * 64).view(1, 3, 64, 64))
    assert boxes[7].tolist() == pytest.approx([22.8, -11.71, 64.49, 15.84], rel=2e-3)
    assert scores[-1].tolist() == pytest.approx([0.0004136, 9.271e-05], rel=2e-3)


def test_a_checkpoint_of_format_1_does_not_claim_to_know_its_photos():
    assert header.read_header(STORED / "checkpoint-1.safetensors")[0].seen == UNKNOWN


def test_a_checkpoint_of_format_2_knows_the_photos_that_it_knew(tmp_path):
    folder = write_yolo(tmp_path / "set")
    (folder / "data.yaml").write_text("test: [images/train, images/test]\nnames: [green, red]")
    assert slimlab.evaluate(STORED / "checkpoint-2.safetensors", folder).left_out == {"seen": 16}


def holds(whole, part):
    if isinstance(part, dict):
        return all(holds(whole[key], value) for key, value in part.items())
    return (
        all(map(holds, whole, part)) and len(whole) == len(part) if isinstance(part, list) else whole == part
    )


@pytest.mark.parametrize("name", ["results-1.json", "baseline-1.json"])
def test_results_of_format_1_open_whole(name):
    stored = json.loads((STORED / name).read_text())
    assert holds(results.Results.read(STORED / name).model_dump(mode="json"), stored)
    assert "410.1 KB" in slimlab.render(slimlab.compare(STORED / name), "html")


def test_newer_results_are_refused(tmp_path):
    with pytest.raises(slimlab.InputError, match="format 2 is newer than this slimlab reads"):
        slimlab.compare(put(tmp_path / "results.json", '{"format": 2, "rows": []}'))
