"""Limits on a file, and regressions against a baseline. What cannot be checked fails."""

from collections.abc import Callable, Iterator
from functools import partial

from slimlab.core.units import format_points, share_of
from slimlab.gating.shipment import Shipment, Unmeasurable
from slimlab.gating.verdict import Check
from slimlab.results.file import Results, same_test_data
from slimlab.results.gate_options import GateOptions
from slimlab.results.row import Row

_UNITS = {"size_bytes": "bytes", "params": "parameters", "macs": "MACs"}
_NAMES = {"size_bytes": "size", "params": "parameters", "macs": "MACs", "ap50": "AP50", "ap": "AP50-95"}
_Outcome = tuple[bool, str]  # whether it passed, and the figures


def is_selected(row: Row, options: GateOptions) -> bool:
    return all(getattr(row, key) in names for key, names in options.filters().items())


def selected(results: Results, options: GateOptions) -> list[Row]:
    return [row for row in results.rows if is_selected(row, options)]


def missing_rows(results: Results, options: GateOptions) -> Iterator[Check]:
    """Each name that was given must be among the rows that are checked."""
    rows = selected(results, options)
    subject = str(results.path)
    if not rows and not options.filters():
        yield Check(subject, "rows", False, "has no row")
    for key, names in options.filters().items():
        present = {getattr(row, key) for row in rows}
        for name in names:
            if name not in present:
                wanted = options.filters() | {key: [name]}
                conditions = " and ".join(f"{kind} '{' or '.join(own)}'" for kind, own in wanted.items())
                yield Check(subject, "rows", False, f"has no row with {conditions}")


def failed_variants(results: Results, options: GateOptions) -> Iterator[Check]:
    for variant, cause in results.failed.items():
        if options.variant is None or variant in options.variant:
            yield Check(variant, "run", False, f"failed: {cause}")


def limits(shipment: Shipment, options: GateOptions) -> Iterator[Check]:
    ceilings = {"size_bytes": options.max_size, "params": options.max_params, "macs": options.max_macs}
    for key, limit in ceilings.items():
        if limit is not None:
            yield _check(shipment, _NAMES[key], partial(_at_most, shipment, key, limit))
    for key, floor in {"ap50": options.min_ap50, "ap": options.min_ap}.items():
        if floor is not None:
            yield _check(shipment, _NAMES[key], partial(_at_least, shipment, key, floor))


def regressions(
    shipments: list[Shipment], results: Results | None, baseline: Results, options: GateOptions
) -> Iterator[Check]:
    """Rows pair up by variant, dtype and runtime. A bare file takes the baseline's one selected row."""
    recorded = [Shipment.of(baseline, row) for row in selected(baseline, options)]
    if results is None:
        yield from missing_rows(baseline, options)
        if len(recorded) == 1:
            yield from _against(shipments[0], recorded[0], True, options)
        elif recorded:
            advice = "pick one with --variant, --dtype and --runtime"
            detail = f"{len(recorded)} of the baseline's rows match; {advice}"
            yield Check(shipments[0].subject, "baseline", False, detail)
        return
    same_data = same_test_data(results, baseline) or not (results.data or baseline.data)
    unpaired = {one.subject: one for one in recorded}
    for shipment in shipments:
        earlier = unpaired.pop(shipment.subject, None)
        if earlier:
            yield from _against(shipment, earlier, same_data, options)
        else:
            yield Check(shipment.subject, "baseline", False, "not in the baseline; --update-baseline adds it")
    for subject in unpaired:
        yield Check(subject, "baseline", False, "in the baseline, but not in these results")


def _against(now: Shipment, then: Shipment, same_data: bool, options: GateOptions) -> Iterator[Check]:
    if options.max_growth is not None:
        for key in _UNITS:
            yield _check(
                now, f"growth in {_NAMES[key]}", partial(_growth, now, then, key, options.max_growth)
            )
    if options.max_ap_drop is not None:
        yield _check(now, "drop in AP50", partial(_drop, now, then, same_data, options.max_ap_drop))
    if options.max_slowdown is not None:
        yield _check(now, "latency", partial(_slowdown, now, then, options.max_slowdown))


def _at_most(shipment: Shipment, key: str, limit: int) -> _Outcome:
    value = shipment.figure(key)
    return value <= limit, f"{value:,} {_UNITS[key]}, limit {limit:,}"


def _at_least(shipment: Shipment, key: str, floor: float) -> _Outcome:
    points = 100 * shipment.figure(key)
    return points >= floor - 1e-9, f"{points:.2f}, at least {floor:g}"


def _growth(now: Shipment, then: Shipment, key: str, allowed: str) -> _Outcome:
    value = now.figure(key)
    before = getattr(then.row, key)
    detail = f"{value:,} {_UNITS[key]}, {value / before - 1:+.2%} on {before:,}, limit {allowed}"
    return value <= before * (1 + share_of(allowed)) + 1e-6, detail


def _drop(now: Shipment, then: Shipment, same_data: bool, allowed: float) -> _Outcome:
    value = now.figure("ap50")
    before = then.row.ap50 if then.row else None
    if before is None:
        raise Unmeasurable("the baseline has no ap50")
    if not same_data:
        raise Unmeasurable("the baseline was scored on other test data; --update-baseline accepts the new")
    change = 100 * (value - before)
    detail = f"{format_points(value)}, {change:+.2f} on {format_points(before)}, limit {0 - allowed:g}"
    return change >= -allowed - 1e-9, detail


def _slowdown(now: Shipment, then: Shipment, allowed: str) -> _Outcome:
    ratio = now.slowdown(then)
    return ratio <= 1 + share_of(allowed), f"{ratio:.2f} times the baseline's, limit +{allowed}"


def _check(shipment: Shipment, name: str, judge: Callable[[], _Outcome]) -> Check:
    try:
        return Check(shipment.subject, name, *judge())
    except Unmeasurable as error:
        return Check(shipment.subject, name, False, str(error))
