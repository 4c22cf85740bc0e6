import pytest

from slimlab.training.options import LoopOptions
from slimlab.training.schedule import Schedule


def length_in_checks(ap50_at, **options):
    schedule = Schedule.plan(LoopOptions(**options), train_images=800, val_images=100)
    step = 0
    while step < schedule.last_step:
        assert 0 < schedule.rate_factor(step) <= 1
        assert step < schedule.expected_steps(step) <= schedule.last_step
        step += 1
        if schedule.checks_after(step):
            schedule.record(step, ap50_at(step / schedule.save_every))
    assert schedule.rate_factor(step - 1) < 0.05
    return step / schedule.save_every


def test_it_runs_while_ap_rises_and_then_cools_down():
    early, late = (length_in_checks(lambda check, top=top: 0.8 * min(check / top, 1)) for top in (6, 30))
    assert 6 < early < 16
    assert 30 < late < 70


def test_a_slow_start_is_not_taken_for_convergence():
    assert length_in_checks(lambda check: 0.0 if check < 12 else 0.7) > 17


def test_it_ends_when_nothing_is_learned_or_nothing_is_left_to_learn():
    assert length_in_checks(lambda check: 0.0) < 30
    assert length_in_checks(lambda check: 0.99) < 6


@pytest.mark.parametrize("options", [{"epochs": 50}, {"max_epochs": 50, "min_gain": 0.001}])
def test_a_given_length_or_limit_holds(options):
    assert length_in_checks(lambda check: 0.5 + check / 10_000, **options) == 50


@pytest.mark.parametrize(
    ("shape", "factors"),
    [("linear", [1, 1, 0.5, 1 / 30]), ("step", [1, 1, 0.1, 0.01]), ("cosine", [1, 0.55, 0.149, 0.1])],
)
def test_the_shapes_of_the_learning_rate(shape, factors):
    plan = Schedule.plan(LoopOptions(epochs=100, schedule=shape, warmup_steps=0), 8, 8)
    assert [plan.rate_factor(step) for step in (0, 50, 85, 99)] == pytest.approx(factors, abs=0.001)
