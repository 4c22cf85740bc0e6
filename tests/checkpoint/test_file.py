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
        root = {"header": read_header(path)[1].model_dump()}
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


def with_a_huge_last_layer(graph):
    shape = {"channels": 2**15, "stride": 32}
    wide = {"name": "neck.wide", "kind": "conv", "sources": ["neck.coarse"], "outputs": [shape]}
    return [*graph["nodes"], wide, wide | {"name": "neck.huge", "sources": ["neck.wide"]}]


def with_endless_units(graph):
    units = {"hidden": 2, "unit": "csp", "repeats": 64, "unit_depth": 64}
    shape = {"channels": 2, "stride": 1}
    deep = {
        "name": "neck.deep",
        "kind": "elan",
        "sources": ["images"],
        "outputs": [shape],
        "arguments": units,
    }
    return [*graph["nodes"], deep]


FIRST = ["graph", "nodes", 0]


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
        (["graph"], None, "has no graph"),
        (["card", "spec"], {"name": "ssd"}, "cannot have"),
        (["graph", "nodes"], with_a_huge_last_layer, "far larger than the file"),
        (["graph", "nodes"], with_endless_units, "limit of 20,000 tensors"),
        (["graph", "nodes"], lambda graph: graph["nodes"][:1] * 4001, "at most 4000"),
        (["graph", "nodes"], lambda graph: graph["nodes"][:1] * 2, "two nodes are called"),
        (["graph", "nodes"], lambda graph: graph["nodes"][::-1], "no node before it gives"),
        ([*FIRST, "kind"], "cnov", "backbone.stem.0: unknown kind 'cnov'"),
        ([*FIRST, "name"], "card", "should match pattern"),
        ([*FIRST, "arguments", "kernel"], 33, "kernel: .* less than or equal to 31"),
        ([*FIRST, "arguments", "dilation"], 2, "dilation: Unexpected"),
        ([*FIRST, "sources"], ["images", "images"], "it takes one source"),
        ([*FIRST, "outputs", 0, "channels"], 2**17, "less than or equal to 65536"),
        ([*FIRST, "outputs", 0, "stride"], 3, "stride"),
        ([*FIRST, "outputs", 0, "stride"], 8, "backbone.stem.1: it cannot enlarge"),
        (["graph", "nodes", 2, "outputs", 0, "stride"], 8, "must have one stride"),
        (["graph", "nodes", 3, "outputs", 0, "channels"], 8, "same number of channels"),
        (["graph", "head", "arguments", "anchors"], 2, "3 anchors in a cell, but the head 2"),
        (["graph", "coder"], {"kind": "distance"}, "does not fit the head"),
        (["graph", "loss", "arguments", "box_loss"], "l1", "loss: box_loss"),
    ],
)
def test_an_edited_header_is_refused_in_one_line(keys, value, cause, edit_header):
    with pytest.raises(InputError, match=cause) as refusal:
        file.load_checkpoint(edit_header(keys, value))
    assert "\n" not in str(refusal.value)
