import pytest

from slimlab.devices import this_machine
from slimlab.devices.latency import Latency
from slimlab.metrics.prices import Prices
from slimlab.targets.host.target import Host
from slimlab.targets.host.timing_probe import DEEP, PROBES, SHALLOW


@pytest.mark.parametrize("runtime", ["onnxruntime", "openvino"])
def test_the_fit_finds_the_prices_behind_the_times(runtime, monkeypatch):
    true = Prices(mac=0.01, depthwise_mac=0.05, weight=0.02, output=0.2, layer=1500)

    def made_up_times(calls, _):
        for call in calls:
            assert call()[0].shape == call.args[0].shape
        latencies = []
        for probe in PROBES:
            for depth in (SHALLOW, DEEP):
                time_ms = 0.3 + depth * true.of(probe.conv_shape) / 1e6
                latencies.append(Latency(latency_ms=0, latency_p10_ms=time_ms, latency_p90_ms=0))
        return latencies

    monkeypatch.setattr(this_machine, "time_interleaved", made_up_times)
    assert Host().prices(runtime, this_machine.THIS_MACHINE, 1) == true
