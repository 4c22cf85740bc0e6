"""Limits on a file, and regressions against a baseline. What cannot be checked fails."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from slimlab.core.units import format_points, share_of
from slimlab.gating.gated_model import GatedModel, Unmeasurable
from slimlab.gating.rows import failed_variants, missing_rows, selected_rows
from slimlab.gating.verdict import Check
from slimlab.results.file import Results, same_test_data
from slimlab.results.gate_options import GateOptions

_UNITS = {"size_bytes": "bytes", "params": "parameters", "macs": "MACs"}
_NAMES = {"size_bytes": "size", "params": "parameters", "macs": "MACs", "ap50": "AP50", "ap": "AP50-95"}
_Outcome = tuple[bool, str]  # whether it passed, and the figures


def all_checks(
    path: Path, results: Results | None, options: GateOptions, against_baseline: bool
) -> list[Check]:
    """Checks the selected rows of `results`, or without results the model file `path`."""
    checks: list[Check] = []
    if results:
        models = [GatedModel.of(results, row) for row in selected_rows(results, options)]
        checks += missing_rows(results, options)
        checks += failed_variants(results, options)
    else:
        models = [GatedModel(path)]
    for model in models:
        checks += _limits(model, options)
    if options.baseline and against_baseline:
        baseline = Results.read(Path(options.baseline))
        if results:
            checks += _regressions_of_run(models, results, baseline, options)
        else:
            checks += _regressions_of_file(models[0], baseline, options)
    return checks


def _limits(model: GatedModel, options: GateOptions) -> Iterator[Check]:
    ceilings = {"size_bytes": options.max_size, "params": options.max_params, "macs": options.max_macs}
    for key, limit in ceilings.items():
        if limit is not None:
            yield _check(model, _NAMES[key], partial(_at_most, model, key, limit))
    for key, floor in {"ap50": options.min_ap50, "ap": options.min_ap}.items():
        if floor is not None:
            yield _check(model, _NAMES[key], partial(_at_least, model, key, floor))


def _regressions_of_file(model: GatedModel, baseline: Results, options: GateOptions) -> Iterator[Check]:
    """A bare file is compared with the baseline's one selected row."""
    yield from missing_rows(baseline, options)
    rows = selected_rows(baseline, options)
    if len(rows) == 1:
        yield from _against(model, GatedModel.of(baseline, rows[0]), options, same_data=True)
    elif rows:
        detail = f"{len(rows)} of the baseline's rows match; pick one with --variant, --dtype and --runtime"
        yield Check(model.subject, "baseline", False, detail)


def _regressions_of_run(
    models: list[GatedModel], results: Results, baseline: Results, options: GateOptions
) -> Iterator[Check]:
    """Rows pair up by variant, dtype and runtime. One without a partner fails, on either side."""
    neither_names_data = not results.data and not baseline.data
    same_data = same_test_data(results, baseline) or neither_names_data
    all_recorded = [GatedModel.of(baseline, row) for row in selected_rows(baseline, options)]
    unpaired = {recorded.subject: recorded for recorded in all_recorded}
    for model in models:
        recorded = unpaired.pop(model.subject, None)
        if recorded:
            yield from _against(model, recorded, options, same_data)
        else:
            yield Check(model.subject, "baseline", False, "not in the baseline; --update-baseline adds it")
    for subject in unpaired:
        yield Check(subject, "baseline", False, "in the baseline, but not in these results")


def _against(
    model: GatedModel, recorded: GatedModel, options: GateOptions, same_data: bool
) -> Iterator[Check]:
    if options.max_growth is not None:
        for key in _UNITS:
            judge = partial(_growth, model, recorded, key, options.max_growth)
            yield _check(model, f"growth in {_NAMES[key]}", judge)
    if options.max_ap_drop is not None:
        yield _check(model, "drop in AP50", partial(_drop, model, recorded, same_data, options.max_ap_drop))
    if options.max_slowdown is not None:
        yield _check(model, "latency", partial(_slowdown, model, recorded, options.max_slowdown))


def _at_most(model: GatedModel, key: str, limit: int) -> _Outcome:
    value = model.figure(key)
    return value <= limit, f"{value:,} {_UNITS[key]}, limit {limit:,}"


def _at_least(model: GatedModel, key: str, floor: float) -> _Outcome:
    points = 100 * model.figure(key)
    return points >= floor - 1e-9, f"{points:.2f}, at least {floor:g}"


def _growth(model: GatedModel, recorded: GatedModel, key: str, allowed: str) -> _Outcome:
    value = model.figure(key)
    before = getattr(recorded.row, key)
    detail = f"{value:,} {_UNITS[key]}, {value / before - 1:+.2%} on {before:,}, limit {allowed}"
    return value <= before * (1 + share_of(allowed)) + 1e-6, detail


def _drop(model: GatedModel, recorded: GatedModel, same_data: bool, allowed: float) -> _Outcome:
    value = model.figure("ap50")
    before = recorded.row.ap50 if recorded.row else None
    if before is None:
        raise Unmeasurable("the baseline has no ap50")
    if not same_data:
        raise Unmeasurable("the baseline was scored on other test data; --update-baseline accepts the new")
    change = 100 * (value - before)
    detail = f"{format_points(value)}, {change:+.2f} on {format_points(before)}, limit {0 - allowed:g}"
    return change >= -allowed - 1e-9, detail


def _slowdown(model: GatedModel, recorded: GatedModel, allowed: str) -> _Outcome:
    ratio = model.slowdown(recorded)
    return ratio <= 1 + share_of(allowed), f"{ratio:.2f} times the baseline's, limit +{allowed}"


def _check(model: GatedModel, name: str, judge: Callable[[], _Outcome]) -> Check:
    try:
        passed, detail = judge()
    except Unmeasurable as error:
        return Check(model.subject, name, False, str(error))
    return Check(model.subject, name, passed, detail)
