import shutil

import pytest
import torch

import slimlab
from slimlab.checkpoint.file import load_checkpoint
from slimlab.models import factories
from tests.helpers import EXAMPLE, OWN_MODEL, cli, lively_model, put

SOURCE = (EXAMPLE / "centre_net.py").read_text()


@pytest.fixture
def checkpoint(tmp_path, monkeypatch):
    torch.save(lively_model(factory=OWN_MODEL).backbone.state_dict(), tmp_path / "mine.pth")
    options = {"weights": tmp_path / "mine.pth", "names": ["green", "red"], "image_size": 64}
    path = slimlab.import_model(OWN_MODEL, tmp_path / "mine.safetensors", **options)
    monkeypatch.setattr(factories, "_NAMED", {})  # as in a new process
    return path


def test_a_checkpoint_runs_only_code_that_the_user_names(checkpoint, patches, tmp_path, monkeypatch):
    assert str(EXAMPLE).encode() not in checkpoint.read_bytes()
    monkeypatch.syspath_prepend(EXAMPLE)
    recipe = put(tmp_path / "recipe.yaml", f"model: {checkpoint.name}\ndata: {patches}")
    for arguments in (["inspect", checkpoint], ["run", recipe], ["compress", checkpoint, "--data", patches]):
        outcome = cli(*arguments)
        assert (outcome.exit_code, "name it with --factory" in outcome.stderr) == (2, True)
    assert "its outputs are predictions" in cli("inspect", checkpoint, "--factory", OWN_MODEL).stdout
    torch.testing.assert_close(
        load_checkpoint(checkpoint).state_dict(), lively_model(factory=OWN_MODEL).state_dict()
    )


def test_the_example_runs_and_a_change_to_its_code_is_no_cache_hit(patches, tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "example")
    changes = {"image_size": 64, "training.epochs": 40, "shrink.latency": None, "shrink.macs": 0.5}
    options = {"data": patches, "changes": changes | {"latency.rounds": 1}, "workdir": tmp_path}
    results = slimlab.run(folder / "recipe.yaml", **options)
    dense, *_, slim = results.rows
    assert (slim.dtype, slim.ap50 > 0.7, slim.macs < 0.51 * dense.macs) == ("int8", True, True)
    assert str(tmp_path) not in results.path.read_text()
    assert sorted(path.name for path in folder.iterdir()) == ["centre_net.py", "recipe.yaml"]

    assert all(step.entry for step in slimlab.plan(folder / "recipe.yaml", **options))
    put(folder / "centre_net.py", SOURCE.replace("nn.ReLU", "nn.SiLU"))
    assert not any(step.entry for step in slimlab.plan(folder / "recipe.yaml", **options))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("def build", "def make", "has no attribute 'build'"),
        ("def loss", "def cost", "methods `decode` and `loss`"),
        ("return [self.boxes(features), self.classes(features)]", "return features", "a list of tensors"),
        ("logits.sigmoid()", "logits[..., :1]", r"must give \(N, A, 4\) and \(N, A, 2\)"),
        ("logits.sigmoid()", "logits.sigmoid() if logits.sum() > 0 else logits", "cannot export"),
        ("import torch\n", "import tourch\n", "ModuleNotFoundError"),
    ],
)
def test_a_network_that_breaks_the_protocol_is_refused_before_the_run(old, new, cause, patches, tmp_path):
    put(tmp_path / "net.py", SOURCE.replace(old, new))
    recipe = put(tmp_path / "recipe.yaml", "model: {factory: 'net.py:build'}\nimage_size: 64")
    with pytest.raises(slimlab.InputError, match=cause):
        slimlab.run(recipe, data=patches, workdir=tmp_path)
    assert not (tmp_path / "checkpoints").exists()
