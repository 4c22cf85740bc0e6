import pytest
import torch
from safetensors.torch import save_file

from slimlab import InputError
from slimlab.checkpoint import file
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
