from types import SimpleNamespace

import pytest

from slimlab.metrics.prices import ConvShape, Prices
from slimlab.targets import timing_probe


@pytest.mark.parametrize("runtime", ["onnxruntime", "openvino"])
def test_the_fit_finds_the_prices_behind_the_times(runtime, monkeypatch):
    true = Prices(mac=0.01, depthwise_mac=0.05, weight=0.02, output=0.2, layer=1500)

    def made_up_times(calls, _):
        for call in calls:
            assert call()[0].shape == call.args[0].shape
        return [
            SimpleNamespace(latency_p10_ms=0.3 + depth * true.of(ConvShape(c, c, k * k, side**2, dw)) / 1e6)
            for c, k, side, dw in timing_probe._PROBES
            for depth in timing_probe.DEPTHS
        ]

    monkeypatch.setattr(timing_probe, "time_interleaved", made_up_times)
    assert timing_probe.measure_prices(runtime, 1) == true
