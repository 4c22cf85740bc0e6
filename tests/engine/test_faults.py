import json
import re
import resource
import shutil
import subprocess
import sys
import threading
import time

import pytest

import slimlab
from slimlab.core.progress import Progress
from slimlab.engine import source_digest
from slimlab.engine.store import Store
from slimlab.engine.workers import PausingProgress
from slimlab.stages import STAGES
from tests.helpers import cli, put

RECIPE = """
model: {name: yolov4-tiny, width: 0.1}
image_size: 64
runtimes: onnxruntime
latency: {rounds: 1}
stages: [{train: {epochs: 80}}, {shrink: {macs: 0.8, epochs: 20, align: 8}}]
finish: export
"""


@pytest.fixture(scope="module")
def small(patches):
    return put(patches.parent / "faults.yaml", f"data: patches{RECIPE}")


@pytest.fixture(scope="module")
def undisturbed(small, tmp_path_factory):
    return digest_of(start(small, folder := tmp_path_factory.mktemp("calm")), folder)


def start(recipe, workdir):
    command = [sys.executable, "-m", "slimlab", "run", recipe, "--workdir", workdir]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


def digest_of(process, workdir):
    process.told = process.communicate()[1]
    assert process.returncode == 0, process.told
    return json.loads((workdir / "reports/faults/results.json").read_text())["rows"][0]["digest"]


def test_a_killed_run_and_two_at_once_end_with_the_same_file(small, undisturbed, tmp_path):
    for sign in ("train-*/.resume.pt", "shrink-*/.rounds.json"):
        with start(small, tmp_path) as process:
            while process.poll() is None and not any(tmp_path.glob(f"checkpoints/.store/{sign}")):
                time.sleep(0.01)
            process.kill()
            told = process.communicate()[1]
    assert "resuming from step" in told
    both = [start(small, tmp_path) for _ in range(2)]
    assert [digest_of(process, tmp_path) for process in both] == [undisturbed] * 2
    assert len(list(tmp_path.glob("checkpoints/faults/baseline/v*"))) == 1
    assert not (tmp_path / "reports/faults/results.1.json").exists()


def test_a_full_disk_is_an_error_that_leaves_no_result(small, tmp_path):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, limits[1]))
    try:
        outcome = cli("run", small, "--workdir", tmp_path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (outcome.exit_code, "File too large" in outcome.stderr) == (1, True)
    finished = [path.parent.name.partition("-")[0] for path in tmp_path.rglob("entry.json")]
    assert finished == ["splits"]
    assert not [*tmp_path.rglob("results.json"), *tmp_path.rglob("*.pt")]


def test_a_failed_variant_does_not_stop_the_others(small, tmp_path):
    wild = {"train.learning_rate": 1e30, "train.optimizer": "sgd"}
    variants = {
        "wild": {"set": wild},
        "follower": {"stages": {"train": {"as_long_as": "wild"}}},
        "baseline": {},
    }
    changes = f"--set=variants={json.dumps(variants)}", "--set=stages={train: {epochs: 4}}"
    outcome = cli("run", small, "--workdir", tmp_path, *changes)
    assert outcome.exit_code == 1
    assert re.search(
        "wild failed: the loss is nan.*follower failed: it takes its length from wild", outcome.stderr
    )
    (run,) = slimlab.compare(tmp_path)
    assert ([row.variant for row in run.rows], list(run.results.failed)) == (
        ["baseline"],
        ["wild", "follower"],
    )
    assert not slimlab.gate(run.results.path, max_size="1GB").passed
    assert slimlab.gate(run.results.path, max_size="1GB", variant="baseline").passed


@pytest.mark.parametrize(
    ("file", "stale"),
    [
        ("training/muon.py", {"train", "sparsify", "shrink", "finetune", "qat"}),
        ("compression/selection.py", {"prune"}),
        ("targets/openvino/int8.py", {"export", "quantize", "qat", "shrink"}),
        ("inference/sessions/ncnn.py", {"export", "quantize", "qat", "shrink"}),
        ("models/families/yolov5.py", set(STAGES)),
        ("report/page.py", set()),
    ],
)
def test_changed_code_changes_the_keys_of_the_stages_that_run_it(file, stale, tmp_path, monkeypatch):
    def digests():
        source_digest.source_digest.cache_clear()
        source_digest._source.cache_clear()
        return {name: source_digest.source_digest(stage.__module__) for name, stage in STAGES.items()}

    before = digests()
    with monkeypatch.context() as patch:
        patch.setattr(
            source_digest, "PACKAGE", copy := shutil.copytree(source_digest.PACKAGE, tmp_path / "p")
        )
        put(copy / file, (copy / file).read_text() + "\nCHANGED = True\n")
        after = digests()
    assert digests() == before
    assert {name for name in STAGES if after[name] != before[name]} == stale


def test_all_imports_are_of_the_form_that_the_digest_follows():
    sources = "\n".join(
        path.read_text() for path in source_digest.PACKAGE.glob("*/**/*.py") if "cli" not in path.parts
    )
    assert not re.search(r"^\s*(from \.|import slimlab|from slimlab import)", sources, re.MULTILINE)


def test_a_training_waits_while_another_run_times_its_files(tmp_path):
    events, listener = [], Progress()
    listener.update = lambda *_: events.append("step")
    with Store(tmp_path).timing_lock():
        (
            other := threading.Thread(target=PausingProgress(listener, Store(tmp_path)).update, args=(1, 2))
        ).start()
        other.join(0.2)
        events.append("timed")
    other.join()
    assert events == ["timed", "step"]
