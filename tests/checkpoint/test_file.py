import json

import pytest
import torch
from safetensors.torch import load_file, save_file

from slimlab import InputError
from slimlab.checkpoint import file
from slimlab.checkpoint.header import HEADER_KEY, read_header
from tests.helpers import new_model


def test_a_newer_format_is_refused(tmp_path, monkeypatch):
    with monkeypatch.context() as future:
        future.setattr(file, "FORMAT", 99)
        file.save_checkpoint(new_model(width=0.1), tmp_path / "a.safetensors")
    with pytest.raises(InputError, match="format 99 is newer"):
        file.load_checkpoint(tmp_path / "a.safetensors")


def test_foreign_and_cut_off_files_are_refused(tmp_path):
    save_file({"weight": torch.ones(1)}, path := tmp_path / "a.safetensors")
    with pytest.raises(InputError, match="slimlab did not write it"):
        file.load_checkpoint(path)
    file.save_checkpoint(new_model(width=0.1), path)
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(InputError, match="not a readable slimlab checkpoint"):
        file.load_checkpoint(path)


@pytest.fixture
def edit_header(tmp_path):
    """Saves a checkpoint whose header has `value` at `keys`. None stands for the first key there."""

    def edit(keys, value):
        path = tmp_path / "a.safetensors"
        file.save_checkpoint(new_model(width=0.1), path)
        root = {"header": read_header(path)[1]}
        owner = root
        *parents, last = ["header", *keys]
        for key in parents:
            owner = owner[key]
        owner[last or next(iter(owner))] = value(owner) if callable(value) else value
        tensors = {name: tensor.clone() for name, tensor in load_file(path).items()}
        save_file(tensors, path, {HEADER_KEY: json.dumps(root["header"])})
        return path

    return edit


def doubled_groups(widths):
    in_channels, out_channels, _ = next(iter(widths.values()))
    return [2 * in_channels, out_channels, 2]


HUGE_DARKNET = {"name": "darknet", "layers": [{"kind": "convolutional", "filters": 4096, "size": 5}] * 50}


@pytest.mark.parametrize(
    ("keys", "value", "cause"),
    [
        ([], [1], "has no format version"),
        (["card"], [], "card: "),
        (["widths"], [1], "widths: "),
        (["widths", None], "wide", "valid list"),
        (["widths", None], [3, -8, 1], "greater than 0"),
        (["widths", None], [3, 8.0, 1], "valid integer"),
        (["widths", None], [3], "but its weights are"),
        (["widths", None], [10**6, 10**6, 1], "but its weights are"),
        (["widths", None], doubled_groups, "channels"),
        (["widths", "backbone"], [10**9], "has no weights"),
        (["removed"], 3, "removed: "),
        (["removed"], ["absent"], "absent"),
        (["card", "spec"], HUGE_DARKNET, "far larger than the file"),
    ],
)
def test_an_edited_header_is_refused_in_one_line(keys, value, cause, edit_header):
    with pytest.raises(InputError, match=cause) as refusal:
        file.load_checkpoint(edit_header(keys, value))
    assert "\n" not in str(refusal.value)
