"""Gating a model file or a finished run."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from slimlab.core.errors import InputError
from slimlab.core.outputs import Outputs
from slimlab.gating.baseline import claim_baseline, record_baseline
from slimlab.gating.checks import all_checks
from slimlab.gating.gated_model import GatedModel, Unmeasurable
from slimlab.gating.rows import selected_rows
from slimlab.gating.verdict import Check, Verdict
from slimlab.inference.model_files import model_exists, model_parts, model_suffixes
from slimlab.results.file import RESULTS_NAME, Results
from slimlab.results.gate_options import GateOptions
from slimlab.results.last_run import unfinished_run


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
    variant: str | Sequence[str] | None = None,
    dtype: str | Sequence[str] | None = None,
    runtime: str | Sequence[str] | None = None,
    update_baseline: bool = False,
    summary: str | Path | None = None,
    junit: str | Path | None = None,
    force: bool = False,
) -> Verdict:
    """Checks a model file, or the files of a run, against limits and against a baseline.

    A limit that is not given here comes from the `gate` block of the run's recipe.

    Args:
        target: A model file, or a results file or its folder.
        max_size: The largest size on disk, in bytes or like '2MB'.
        max_params: The most parameters, as a number or like '500K'.
        max_macs: The most MACs, as a number or like '150M'.
        min_ap50: The lowest AP50 on test data, from 0 to 100.
        min_ap: The lowest AP50-95 on test data, from 0 to 100.
        baseline: The file with the accepted figures, for the next three limits.
        max_growth: Of size, parameters and MACs, like '2%'.
        max_ap_drop: In AP50 points.
        max_slowdown: Like '15%'. Both files are timed here, in turns.
        variant: Checks only these variants.
        dtype: Checks only these of 'fp32', 'fp16' and 'int8'.
        runtime: Checks only these runtimes.
        update_baseline: Records these files in `baseline` instead of comparing them with it.
        summary: A file to write the checks to as Markdown.
        junit: A file to write the checks to as JUnit XML.
        force: Allows replacing a file that this function did not write.

    Returns:
        The verdict with its `checks`. It is true only if all passed. What cannot be measured fails.

    Raises:
        InputError: `target` or the baseline is missing, a limit is malformed, or there is nothing to check.

    Example:
        >>> passed = slimlab.gate("int8.onnx", max_size="2MB").passed
    """
    given = {
        "variant": variant,
        "dtype": dtype,
        "runtime": runtime,
        "max_size": max_size,
        "max_params": max_params,
        "max_macs": max_macs,
        "min_ap50": min_ap50,
        "min_ap": min_ap,
        "baseline": baseline,
        "max_growth": max_growth,
        "max_ap_drop": max_ap_drop,
        "max_slowdown": max_slowdown,
    }
    path = Path(target)
    if not path.exists():
        raise InputError(f"{target}: no such file or folder")
    is_model = model_exists(path) and path.suffix.lower() in model_suffixes()
    why_unfinished = None if is_model else unfinished_run(path)
    never_finished = why_unfinished and path.is_dir() and not (path / RESULTS_NAME).exists()
    results = None if is_model or never_finished else Results.read(path)
    options = _options(given, results)
    if not never_finished:
        _check_request(path, results, options, update_baseline)

    reports = [Path(name) for name in (summary, junit) if name]
    inputs = _input_files(path, results)
    baseline_path = Path(options.baseline) if options.baseline else None
    baseline_outputs = Outputs("gate --update-baseline", inputs, force)
    if baseline_path and update_baseline:
        claim_baseline(baseline_path, baseline_outputs)
    report_outputs = _report_outputs(reports, inputs, baseline_path, force)

    if why_unfinished:
        checks = [Check(str(target), "last run", False, f"did not finish: {why_unfinished}")]
    else:
        checks = all_checks(path, results, options, against_baseline=not update_baseline)
    if baseline_path and update_baseline:
        checks.append(_update_baseline(baseline_path, results, options, checks, baseline_outputs))

    distinct_checks = list(dict.fromkeys(checks))
    verdict = Verdict(distinct_checks)
    if summary:
        report_outputs.write_text(Path(summary), verdict.markdown())
    if junit:
        report_outputs.write_text(Path(junit), verdict.junit())
    return verdict


def _options(given: dict[str, Any], results: Results | None) -> GateOptions:
    """The `gate` block that the results store, under the options that were given."""
    stored = {}
    if results and results.gate:
        stored = results.gate.model_dump()
        if results.gate.baseline:
            stored["baseline"] = results.path.parent / results.gate.baseline
    values = stored | {key: value for key, value in given.items() if value is not None}
    if values.get("baseline"):
        values["baseline"] = str(values["baseline"])
    return GateOptions.parse(values, "gate")


def _check_request(path: Path, results: Results | None, options: GateOptions, update_baseline: bool) -> None:
    picks_own_rows = options.filters() and not options.baseline
    if results is None and (update_baseline or picks_own_rows):
        raise InputError(f"{path}: picking rows and updating a baseline need a results file, not a model")
    if update_baseline:
        if not options.baseline:
            raise InputError("--update-baseline needs --baseline, the file to write")
        return
    options.refuse_idle("gate")
    if options.baseline and not Path(options.baseline).exists():
        raise InputError(f"{options.baseline}: no such baseline; --update-baseline writes it")


def _input_files(path: Path, results: Results | None) -> list[Path]:
    if results:
        return [results.path, *results.model_files(), *results.bench_files()]
    with suppress(Unmeasurable):
        return GatedModel(path).files
    return model_parts(path)


def _report_outputs(reports: list[Path], inputs: list[Path], baseline: Path | None, force: bool) -> Outputs:
    """The baseline may not be there yet, and a report must not take its place either."""
    places = [path.resolve() for path in [*reports, baseline] if path]
    for report in reports:
        if places.count(report.resolve()) > 1:
            raise InputError(f"{report}: the summary, the JUnit file and the baseline each need a file")
    if baseline:
        inputs = [*inputs, baseline]
        with suppress(InputError):  # whatever reads it reports the fault
            inputs += Results.read(baseline).model_files()
    outputs = Outputs("gate", inputs, force)
    outputs.check(*reports)
    return outputs


def _update_baseline(
    path: Path, results: Results | None, options: GateOptions, checks: list[Check], outputs: Outputs
) -> Check:
    if results is None or not all(check.passed for check in checks):
        return Check(path.name, "update", False, "left as it was, because a check failed")
    record_baseline(path, results, options, outputs)
    return Check(path.name, "update", True, f"{len(selected_rows(results, options))} rows recorded")
