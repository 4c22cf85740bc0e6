"""Limits on a file, and regressions against a baseline. What cannot be checked fails."""

from collections.abc import Callable, Iterator
from functools import partial

from slimlab.core.units import format_points, share_of
from slimlab.gating.shipment import Shipment, Unmeasurable
from slimlab.gating.verdict import Check
from slimlab.report.gate_options import GateOptions
from slimlab.report.results import Results, Row
from slimlab.report.selection import same_test_data

_UNITS = {"size_bytes": "bytes", "params": "parameters", "macs": "MACs"}
_NAMES = {"size_bytes": "size", "params": "parameters", "macs": "MACs", "ap50": "AP50", "ap": "AP50-95"}


def selected(results: Results, options: GateOptions) -> list[Row]:
    return [
        row
        for row in results.rows
        if all(getattr(row, key) == value for key, value in options.filters().items())
    ]


def limits(shipment: Shipment, options: GateOptions) -> Iterator[Check]:
    def at_most(key: str, limit: float) -> tuple[bool, str]:
        return (value := shipment.figure(key)) <= limit, f"{value:,} {_UNITS[key]}, limit {limit:,}"

    def at_least(key: str, floor: float) -> tuple[bool, str]:
        return 100 * (value := shipment.figure(key)) >= floor - 1e-9, f"{100 * value:.2f}, at least {floor:g}"

    bounds = options.max_size, options.max_params, options.max_macs, options.min_ap50, options.min_ap
    for (key, name), bound in zip(_NAMES.items(), bounds, strict=True):
        if bound is not None:
            yield _check(shipment, name, partial(at_most if key in _UNITS else at_least, key, bound))


def regressions(
    shipments: list[Shipment], results: Results | None, baseline: Results, options: GateOptions
) -> Iterator[Check]:
    """Rows pair up by variant, dtype and runtime. A bare file takes the baseline's one selected row."""
    earlier = {one.subject: one for row in selected(baseline, options) if (one := Shipment.of(baseline, row))}
    if results is None and len(earlier) == 1:
        earlier = {shipments[0].subject: next(iter(earlier.values()))}
    elif results is None:
        detail = (
            f"{len(earlier)} of the baseline's rows match; pick one with --variant, --dtype and --runtime"
        )
        yield Check(shipments[0].subject, "baseline", False, detail)
        return
    for shipment in shipments:
        if then := earlier.pop(shipment.subject, None):
            comparable = (
                results is None or same_test_data(results, baseline) or not (results.data or baseline.data)
            )
            yield from _against(shipment, then, comparable, options)
        else:
            yield Check(shipment.subject, "baseline", False, "not in the baseline; --update-baseline adds it")
    for subject in earlier:
        yield Check(subject, "baseline", False, "in the baseline, but not in these results")


def _against(now: Shipment, then: Shipment, same_data: bool, options: GateOptions) -> Iterator[Check]:
    def growth(key: str, allowed: str) -> tuple[bool, str]:
        value, before = now.figure(key), getattr(then.row, key)
        detail = f"{value:,} {_UNITS[key]}, {value / before - 1:+.2%} on {before:,}, limit {allowed}"
        return value <= before * (1 + share_of(allowed)) + 1e-6, detail

    def drop(allowed: float) -> tuple[bool, str]:
        value, before = now.figure("ap50"), then.row and then.row.ap50
        if not isinstance(before, float):
            raise Unmeasurable("the baseline has no ap50")
        if not same_data:
            raise Unmeasurable(
                "the baseline was scored on other test data; --update-baseline accepts the new"
            )
        lost = 100 * (before - value)
        return (
            lost <= allowed + 1e-9,
            f"{format_points(value)}, {-lost + 0:+.2f} on {format_points(before)}, limit -{allowed:g}",
        )

    def slowdown(allowed: str) -> tuple[bool, str]:
        ratio = now.slowdown(then)
        return ratio <= 1 + share_of(allowed), f"{ratio:.2f} times the baseline's, limit +{allowed}"

    if options.max_growth is not None:
        yield from (
            _check(now, f"growth in {_NAMES[key]}", partial(growth, key, options.max_growth))
            for key in _UNITS
        )
    if options.max_ap_drop is not None:
        yield _check(now, "drop in AP50", partial(drop, options.max_ap_drop))
    if options.max_slowdown is not None:
        yield _check(now, "latency", partial(slowdown, options.max_slowdown))


def _check(shipment: Shipment, name: str, judge: Callable[[], tuple[bool, str]]) -> Check:
    try:
        return Check(shipment.subject, name, *judge())
    except Unmeasurable as error:
        return Check(shipment.subject, name, False, str(error))
