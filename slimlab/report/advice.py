"""Which file to ship. It is chosen on validation data, or not at all."""

from collections.abc import Sequence
from dataclasses import dataclass

from slimlab.results.file import COMPRESSED, Results, same_validation_data
from slimlab.results.row import Row

SHIP_AP_DROP = 0.01
LEAST_AP50 = 0.01  # below which a model is taken to find nothing


@dataclass(frozen=True)
class Advice:
    index: int | None  # of the row that was chosen, if one was
    reason: str
    within_budget: bool = True


def advise(rows: Sequence[Row], runs: Sequence[Results], narrowed: bool) -> Advice:
    """The answer of `compress`, or else the fastest file within a point of the best validation AP50.

    `rows` are from `runs`. `narrowed` says that some were dropped in a way that rules out a choice.
    """
    if any(run.smoke for run in runs):
        return _nothing("A smoke run shows only that the stages work")
    if not rows:
        return _nothing("No file was measured")
    if narrowed:
        return _nothing("The rows were picked by test accuracy or by rank")
    advice = _answer_of_search(rows, runs) or _fastest_accurate(rows, runs)
    if advice.index is None:
        return advice
    chosen = rows[advice.index]
    if _finds_nothing(chosen.val_ap50, chosen.val_recall):
        return _nothing("The best model finds almost nothing in the validation photos")
    if _finds_nothing(chosen.ap50, chosen.recall):
        return _nothing("The model that validation data favours finds almost nothing in the test photos")
    return advice


def _answer_of_search(rows: Sequence[Row], runs: Sequence[Results]) -> Advice | None:
    search = runs[0].search if len(runs) == 1 else None
    if search is None:
        return None
    variants = [row.variant for row in rows]
    if COMPRESSED not in variants:
        return _nothing("The answer of the search is not among these rows")
    index = variants.index(COMPRESSED)
    if search.met:
        return Advice(index, "It is the best model found within the budget on validation data.")
    return Advice(index, f"On validation data, {', and '.join(search.misses)}.", within_budget=False)


def _fastest_accurate(rows: Sequence[Row], runs: Sequence[Results]) -> Advice:
    if not all(same_validation_data(runs[0], run) for run in runs[1:]):
        return _nothing("These runs are not known to share their validation data")
    scores = [row.val_ap50 for row in rows if row.val_ap50 is not None]
    if len(scores) < len(rows):
        return _nothing("These results have no validation AP50 to choose by")
    floor = max(scores) - SHIP_AP_DROP
    accurate = [index for index, score in enumerate(scores) if score >= floor]
    working = [index for index in accurate if not _finds_nothing(scores[index], rows[index].val_recall)]
    fastest = min(working or accurate, key=lambda index: rows[index].latency_ms)
    reason = "Of these files, it is the fastest within 1 AP50 of the most accurate one on validation data."
    return Advice(fastest, reason)


def _finds_nothing(ap50: float | None, recall: float | None) -> bool:
    return recall == 0 or (ap50 is not None and ap50 < LEAST_AP50)


def _nothing(cause: str) -> Advice:
    return Advice(None, f"{cause}, so no file is recommended.")
