"""What each stage of a variant did to AP, size and latency."""

from slimlab.core.units import format_count, format_points, format_size
from slimlab.results.file import Results
from slimlab.results.row import Row

HEADER = "stage", "val AP50", "params", "MACs", "size", "ms", "took", "what it did"


def stage_effects(results: Results, variant: str) -> list[tuple[str, ...]]:
    """Rows under `HEADER`. A checkpoint has the size and time of a measured FP32 file of its shape."""
    own = [row for row in results.rows if row.variant == variant]
    rows = [row for row in [*own, *results.rows] if own and row.runtime == own[0].runtime]
    lines = []
    for stage in results.variants[variant].stages:
        facts, file = stage.facts, None
        if stage.stage in ("export", "quantize"):
            dtype = stage.options.get("dtype", "fp32")
            file = _first([row for row in [*rows, *own] if (row.variant, row.dtype) == (variant, dtype)])
            facts = file.model_dump() if file else {}
        elif "macs" in facts:
            file = _first([row for row in rows if (row.macs, row.dtype) == (facts["macs"], "fp32")])
        ap50 = facts.get("val_ap50", facts.get("kept", {}).get("ap50"))
        counts = (format_count(facts[key]) if key in facts else "-" for key in ("params", "macs"))
        measured = (format_size(file.size_bytes), f"{file.latency_ms:.2f}") if file else ("-", "-")
        lines.append(
            (stage.stage, format_points(ap50), *counts, *measured, f"{stage.seconds:.0f} s", stage.summary)
        )
    return lines


def _first(rows: list[Row]) -> Row | None:
    return rows[0] if rows else None
