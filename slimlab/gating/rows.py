"""Which rows of a run the gate checks, and the failures of those that should be there and are not."""

from collections.abc import Iterator

from slimlab.gating.verdict import Check
from slimlab.results.file import Results
from slimlab.results.gate_options import GateOptions
from slimlab.results.row import Row


def is_selected(row: Row, options: GateOptions) -> bool:
    """Whether the row has one of the given names of each kind: variant, dtype and runtime."""
    return all(getattr(row, key) in names for key, names in options.filters().items())


def selected_rows(results: Results, options: GateOptions) -> list[Row]:
    return [row for row in results.rows if is_selected(row, options)]


def missing_rows(results: Results, options: GateOptions) -> Iterator[Check]:
    """Each name that was given must be among the rows that are checked."""
    rows = selected_rows(results, options)
    subject = str(results.path)
    if not rows and not options.filters():
        yield Check(subject, "rows", False, "has no row")
    for key, names in options.filters().items():
        present = {getattr(row, key) for row in rows}
        for name in names:
            if name not in present:
                wanted = options.filters() | {key: [name]}
                yield Check(subject, "rows", False, f"has no row with {_in_words(wanted)}")


def _in_words(filters: dict[str, list[str]]) -> str:
    conditions = [f"{kind} '{' or '.join(names)}'" for kind, names in filters.items()]
    return " and ".join(conditions)


def failed_variants(results: Results, options: GateOptions) -> Iterator[Check]:
    """A failed check for each selected variant that the run could not finish."""
    for variant, cause in results.failed.items():
        if options.variant is None or variant in options.variant:
            yield Check(variant, "run", False, f"failed: {cause}")
