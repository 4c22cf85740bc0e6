import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import torch

import slimlab
from slimlab.training.options import LoopOptions
from tests.helpers import NO_DNS, put
from tests.training.each_rank import HAS_BF16, gradients, smooth_gradients

RECIPE = """
model: {name: yolov4-tiny, width: 0.25}
image_size: 64
runtimes: onnxruntime
latency: {rounds: 1}
stages:
  - train: {epochs: 40, freeze_stages: 1, freeze_epochs: 1}
  - sparsify: {epochs: 5, share: 0.2}
  - shrink: {macs: 0.6, epochs: 8, align: 8}
  - finetune: {epochs: 4, distill: 1}
finish: export
"""


@pytest.fixture(scope="module")
def folder(patches, tmp_path_factory):
    """Where two gloo processes on loopback have run."""
    folder = tmp_path_factory.mktemp("ranks")
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        place = "--master-addr=127.0.0.1", f"--master-port={free.getsockname()[1]}", "--nproc-per-node=2"
    command = [sys.executable, "-m", "torch.distributed.run", *place, "-m", "tests.training.each_rank"]
    environment = (
        os.environ
        | NO_DNS
        | {
            "GLOO_SOCKET_IFNAME": "lo",
            "CUDA_VISIBLE_DEVICES": "",
            "OMP_NUM_THREADS": "1",
        }
    )
    arguments = patches, put(folder / "two.yaml", RECIPE), folder
    subprocess.run(
        [*command, *arguments], cwd=Path(__file__).parents[2], env=environment, check=True, timeout=600
    )
    return folder


def test_the_ranks_keep_the_same_shapes_and_weights_through_every_training(folder):
    first, second = (torch.load(folder / f"rank{rank}.pt")["weights"] for rank in range(2))
    assert len(second) == 4
    torch.testing.assert_close(first, second, atol=0, rtol=0)
    (run,) = slimlab.compare(folder)
    assert run.rows[0].macs < 0.61 * run.results.variants["baseline"].stages[0].facts["macs"]
    assert run.results.variants["baseline"].stages[0].facts["kept"]["ap50"] > 0.3


def test_their_gradient_is_that_of_one_process(folder, images):
    for shared, alone in zip(torch.load(folder / "rank1.pt")["gradients"], gradients(images[0]), strict=True):
        assert (shared - alone).norm() < 0.02 * alone.norm()


@pytest.mark.skipif(not HAS_BF16, reason="this CPU has no bfloat16")
@pytest.mark.parametrize("precision", ["bf16", "fp32"])
def test_their_gradient_in_bf16_is_that_of_one_process(precision, folder, images):
    in_bf16 = torch.load(folder / "rank1.pt")["bf16_gradients"]
    for shared, alone in zip(in_bf16, smooth_gradients(images[0], precision), strict=True):
        assert (shared - alone).norm() < 0.02 * alone.norm()


def test_all_ranks_skip_a_step_that_is_not_finite_on_one(folder):
    assert [torch.load(folder / f"rank{rank}.pt")["skipped_steps"] for rank in range(2)] == [1, 1]


def test_a_batch_that_cannot_be_shared_evenly_is_refused(monkeypatch):
    for name, value in {"WORLD_SIZE": "3", "LOCAL_RANK": "0", "RANK": "0"}.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(slimlab.InputError, match="multiple of 3"):
        LoopOptions.parse({}, "training")
