"""When times are taken from the cache, and when they are taken again."""

import ctypes
from itertools import count
from types import SimpleNamespace

import pytest

from slimlab.core.errors import InputError
from slimlab.engine import measure
from slimlab.engine.step import StageRecord
from slimlab.engine.store import Entry, Store
from slimlab.engine.timings import Timings
from slimlab.metrics.prices import Prices
from slimlab.stages.base import Artifact, Outcome
from slimlab.stages.shrink import ShrinkFacts
from slimlab.targets.host import timing_probe
from slimlab.targets.host.target import Host


@pytest.fixture
def new_run(tmp_path, monkeypatch):
    """Each measuring of prices gives the next whole number."""
    numbers = count(1)
    monkeypatch.setattr(timing_probe, "measure_prices", lambda *_: Prices(mac=next(numbers)))

    def start(retime=False):
        timings = Timings(Store(tmp_path))
        timings.retime = retime
        return timings

    return start


def test_a_run_takes_a_time_again_once_and_later_runs_keep_it(new_run):
    clock = count(1).__next__
    assert new_run().take("latency", "key", clock, True) == 1
    assert new_run().take("latency", "key", clock, True) == 1
    assert new_run(retime=True).take("latency", "key", clock, False) == 1
    again = new_run(retime=True)
    assert [again.take("latency", "key", clock, True) for _ in range(2)] == [2, 2]
    assert new_run().take("latency", "key", clock, True) == 2


def test_prices_are_taken_again_until_a_model_is_pruned_by_them(new_run):
    assert new_run().prices(Host(), "onnxruntime", 1, True).mac == 1
    prices = new_run(retime=True).prices(Host(), "onnxruntime", 1, True)
    assert prices.mac == 2
    lengths = {"rounds": 1, "steps": 1, "epochs": 1, "val_ap50": None, "val_ap": None}
    tables = {name: {} for name in ("shares_asked", "shares_achieved", "channels_before", "channels_after")}
    facts = ShrinkFacts(prices=prices.model_dump(), **lengths, **tables)
    new_run().store.make("shrink", "key", lambda _: StageRecord.of(Outcome("", facts), 1).model_dump())
    assert new_run(retime=True).prices(Host(), "onnxruntime", 1, True).mac == 2


def plug_in(monkeypatch, uuid, status=0):
    """A stand-in for NVIDIA's driver, with one GPU."""

    def answer(buffer, content):
        buffer.value = content
        return 0

    driver = SimpleNamespace(
        cuInit=lambda _: status,
        cuDeviceGet=lambda *_: 0,
        cuDeviceGetName=lambda buffer, *_: answer(buffer, b"A GPU"),
        cuDeviceGetUuid=lambda buffer, _: answer(buffer, uuid),
    )
    monkeypatch.setattr("slimlab.devices.accelerators.ctypes", SimpleNamespace(**vars(ctypes)))
    monkeypatch.setattr("slimlab.devices.accelerators.ctypes.CDLL", lambda _: driver)


@pytest.mark.parametrize(("provider", "shared"), [("cuda", False), ("tensorrt", False), ("cpu", True)])
def test_two_gpus_share_no_times_and_no_prices(provider, shared, new_run, tmp_path, monkeypatch):
    runtime = f"onnxruntime:{provider}"
    entry = Entry(tmp_path, {}, {"int8.onnx": "digest"})
    subject = measure.ExportedFile("baseline", entry, Artifact("int8.onnx", "int8", runtime))
    seen = []
    for uuid in (b"first", b"second", b"first"):
        plug_in(monkeypatch, uuid)
        seen.append((subject.key(), new_run().prices(Host(), runtime, 1, True)))
    assert seen[0] == seen[2]
    assert [ours == theirs for ours, theirs in zip(seen[0], seen[1], strict=True)] == [shared, shared]


def test_a_driver_without_a_gpu_is_told(new_run, monkeypatch):
    plug_in(monkeypatch, b"", status=100)
    with pytest.raises(InputError, match="needs a GPU"):
        new_run().prices(Host(), "onnxruntime:cuda", 1, True)
