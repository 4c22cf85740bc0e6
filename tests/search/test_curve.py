import pytest

from slimlab.search.curve import SteadyClock


def test_a_busy_moment_does_not_make_a_step_look_slow():
    clock = SteadyClock()
    assert clock.steady_ms(10, reference_ms=10) == 10
    assert clock.steady_ms(3, reference_ms=15) == pytest.approx(2)
    assert clock.steady_ms(1.6, reference_ms=8) == pytest.approx(1.6)
    assert clock.steady_ms(2, reference_ms=10) == pytest.approx(1.6)
