from functools import partial
from types import SimpleNamespace

from slimlab.devices import latency


def test_calls_take_turns_and_the_warm_up_is_not_counted(monkeypatch):
    order, now = [], [0.0]

    def call(name, seconds):
        now[0] += seconds if order[-1:] == [name] else 100  # slow whenever its caches are cold
        order.append(name)

    monkeypatch.setattr(latency, "time", SimpleNamespace(perf_counter=lambda: now[0]))
    options = latency.LatencyOptions(warmup=1, rounds=2, runs=2)
    a, b = latency.time_interleaved([partial(call, "a", 0.001), partial(call, "b", 0.004)], options)
    assert "".join(order) == "ab" + "aaabbb" * 2
    assert (a.latency_ms, a.latency_p90_ms, b.latency_ms) == (1, 1, 4)
