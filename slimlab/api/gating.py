"""Gating a model file or a finished run."""

from pathlib import Path
from typing import Any

from slimlab.core.errors import InputError
from slimlab.gating.baseline import update_baseline as record
from slimlab.gating.checks import limits, regressions, selected
from slimlab.gating.shipment import MODEL_SUFFIXES, Shipment
from slimlab.gating.verdict import Check, Verdict
from slimlab.report.gate_options import GateOptions
from slimlab.report.results import Results


def gate(
    target: str | Path,
    *,
    max_size: int | str | None = None,
    max_params: int | str | None = None,
    max_macs: int | str | None = None,
    min_ap50: float | None = None,
    min_ap: float | None = None,
    baseline: str | Path | None = None,
    max_growth: str | None = None,
    max_ap_drop: float | None = None,
    max_slowdown: str | None = None,
    variant: str | None = None,
    dtype: str | None = None,
    runtime: str | None = None,
    update_baseline: bool = False,
) -> Verdict:
    """Checks a model file, or the files of a run. Quantities are typed as on the command line: '2MB', '2%'.

    What is not given here comes from the `gate` block of the run's recipe.
    """
    arguments = locals()
    given: dict[str, Any] = {
        key: arguments[key] for key in GateOptions.model_fields if arguments[key] is not None
    }
    given |= {"baseline": str(baseline)} if baseline else {}
    if not (path := Path(target)).exists():
        raise InputError(f"{target}: no such file or folder")
    results = None if path.is_file() and path.suffix.lower() in MODEL_SUFFIXES else Results.read(path)
    if results and (block := results.gate):
        stored = {"baseline": str(results.path.parent / block.baseline)} if block.baseline else {}
        given = block.model_dump() | stored | given
    options = GateOptions.parse(given, "gate")
    if results is None and (update_baseline or (options.filters() and not options.baseline)):
        raise InputError(f"{target}: picking rows and updating a baseline need a results file, not a model")
    if update_baseline and not options.baseline:
        raise InputError("--update-baseline needs --baseline, the file to write")
    if not update_baseline:
        options.refuse_idle("gate")

    shipments = (
        [Shipment.of(results, row) for row in selected(results, options)] if results else [Shipment(path)]
    )
    if not shipments:
        conditions = " and ".join(f"{key} '{value}'" for key, value in options.filters().items())
        return Verdict(
            [Check(str(target), "rows", False, f"has no row{' with ' * bool(conditions)}{conditions}")]
        )
    checks = [check for shipment in shipments for check in limits(shipment, options)]
    for failed, cause in results.failed.items() if results else ():
        if options.variant in (None, failed):
            checks.append(Check(failed, "run", False, f"failed: {cause}"))
    if options.baseline and results and update_baseline:
        if accepted := all(check.passed for check in checks):
            record(Path(options.baseline), results, options)
        detail = (
            f"{len(shipments)} rows recorded" if accepted else "left as it was, because a limit is broken"
        )
        checks.append(Check(Path(options.baseline).name, "update", accepted, detail))
    elif options.baseline:
        if not Path(options.baseline).exists():
            raise InputError(f"{options.baseline}: no such baseline; --update-baseline writes it")
        checks += regressions(shipments, results, Results.read(Path(options.baseline)), options)
    return Verdict(checks)
