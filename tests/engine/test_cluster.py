import os
import subprocess
import sys
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import numpy as np

import slimlab
from slimlab.stages import STAGES
from tests.engine.small_stages import SMALL_STAGES
from tests.helpers import NO_DNS, cli, put

RECIPE = """
model: {name: yolov4-tiny, width: 0.1}
image_size: 64
runtimes: onnxruntime
latency: {rounds: 1}
stages: {train: {epochs: 80}}
variants:
  baseline: {}
  slim: {then: {prune: {align: 8}}, sweep: {prune.ratio: [0.1, 0.3]}}
  taught: {then: [{label: {folder: UNLABELLED}}, {count: {epochs: 1}}]}
finish: export
"""
# Ray looks for its address by a route to the internet, and asks cloud metadata servers even with usage
# statistics off. The first variable keeps it on loopback, and a cluster file in HOME stops the asking.
LOOPBACK = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0"}


def test_shared_stages_run_once_and_a_lost_workers_is_retried(patches, tmp_path, monkeypatch):
    photo = put(tmp_path / "unlabelled/new.png", np.full((64, 96, 3), 200, np.uint8))
    text = RECIPE.replace("UNLABELLED", str(photo.parent))
    recipe = put(tmp_path / "many.yaml", f"data: {patches}{text}")
    home = put(tmp_path / "home/ray_bootstrap_config.yaml", "max_workers: 0").parent
    command = [sys.executable, Path(__file__).with_name("on_cluster.py"), recipe, tmp_path]
    environment = os.environ | NO_DNS | LOOPBACK | {"HOME": str(home)}
    finished = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600)
    assert finished.returncode == 0, finished.stderr
    (run,) = slimlab.compare(tmp_path)
    assert [row.variant for row in run.rows] == ["baseline", "slim-0.1", "slim-0.3", "taught"]
    assert run.rows[0].params > run.rows[1].params > run.rows[2].params
    sent = Counter((tmp_path / "sent.txt").read_text().split())
    assert sent == {"train": 1, "prune": 2, "label": 1, "count": 1, "export": 4}
    counted = run.results.variants["taught"].stages[2].facts["images"]
    assert counted == {"train": 17, "val": 6, "test": 6}
    (train,) = tmp_path.glob("checkpoints/.store/train-*")
    assert all(path.stat().st_mtime >= train.stat().st_mtime for path in train.parent.glob("latency-*"))
    for name, stage in SMALL_STAGES.items():
        monkeypatch.setitem(STAGES, name, stage)
    assert all(step.entry for step in slimlab.plan(recipe, workdir=tmp_path))


def test_it_never_starts_a_cluster_itself(recipe, tmp_path):
    outcome = cli("run", recipe, "--ray", "local", "--workdir", tmp_path)
    assert (outcome.exit_code, "ray start" in outcome.stderr) == (2, True)


def test_a_cluster_that_cannot_be_joined_is_told_with_where_to_run(recipe, tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise RuntimeError("No node info found.\nA second line")

    monkeypatch.setitem(sys.modules, "ray", SimpleNamespace(init=refuse))
    outcome = cli("run", recipe, "--ray", "127.0.0.1:6379", "--workdir", tmp_path)
    assert outcome.exit_code == 2
    assert "No node info found; give the command on a machine of the cluster" in outcome.stderr
