"""`quantize.max_ap_drop`, on a model that was calibrated so badly that plain INT8 loses much of its AP."""

import signal
from functools import partial

import nncf
import numpy as np
import pytest

import slimlab
from slimlab.core.progress import Progress
from slimlab.data.resized import ResizedDataset
from slimlab.data.sources import open_dataset
from slimlab.models.spec import ModelSpec
from slimlab.stages import quantize
from slimlab.stages.base import Job, Setting


@pytest.fixture
def job(results, patches, tmp_path, monkeypatch):
    dim = np.random.default_rng(0).integers(0, 8, (64, 64, 3), np.uint8)
    monkeypatch.setattr(quantize.Quantize, "_calibration_images", lambda *_: [dim.copy] * 2)
    setting = Setting(ModelSpec(), 64, 0, ("openvino",))
    source = results.path.parent / results.rows[0].file
    return Job(setting, source, tmp_path, ResizedDataset(open_dataset(patches)), "cpu", Progress())


def test_the_file_loses_no_more_than_is_allowed(job, patches):
    quantize.Quantize(max_ap_drop=0).run(job)
    score = partial(slimlab.evaluate, data=patches, split="val", runtime="openvino")
    assert score(job.folder / "int8.xml").ap50 >= score(job.source).ap50

    heard = []  # the process must still be able to take a signal
    earlier = signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
    signal.raise_signal(signal.SIGINT)
    signal.signal(signal.SIGINT, earlier)
    assert heard == [signal.SIGINT]


def test_the_stage_fails_if_nncf_gives_up(job, monkeypatch):
    monkeypatch.setattr(
        nncf, "quantize_with_accuracy_control", lambda model, data, *_, **__: nncf.quantize(model, data)
    )
    with pytest.raises(quantize.AccuracyNotHeld, match="more than max_ap_drop 1;"):
        quantize.Quantize(max_ap_drop=1).run(job)
