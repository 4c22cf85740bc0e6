"""What each stage of a variant did to AP, size and latency."""

from slimlab.core.units import format_count, format_points, format_size
from slimlab.results.file import Results, StageFacts
from slimlab.results.row import Row
from slimlab.stages import read_facts

HEADER = "stage", "val AP50", "params", "MACs", "size", "ms", "took", "what it did"


def stage_effects(results: Results, variant: str) -> list[tuple[str, ...]]:
    """Rows under `HEADER`. A checkpoint has the size and time of a measured FP32 file of its shape."""
    own_rows = [row for row in results.rows if row.variant == variant]
    same_runtime = [
        row for row in [*own_rows, *results.rows] if own_rows and row.runtime == own_rows[0].runtime
    ]
    lines = []
    for stage in results.variants[variant].stages:
        if stage.stage in ("export", "quantize"):
            cells = _file_cells(stage, own_rows)
        else:
            cells = _checkpoint_cells(stage, same_runtime)
        lines.append((stage.stage, *cells, f"{stage.seconds:.0f} s", stage.summary))
    return lines


def _file_cells(stage: StageFacts, own_rows: list[Row]) -> list[str]:
    """Of the stage's file, in the variant's first runtime if that has one."""
    dtype = stage.options.get("dtype", "fp32")
    files = [row for row in own_rows if row.dtype == dtype]
    if not files:
        return _cells(None, None, None, None)
    file = next((row for row in files if row.runtime == own_rows[0].runtime), files[0])
    return _cells(file.val_ap50, file.params, file.macs, file)


def _checkpoint_cells(stage: StageFacts, rows: list[Row]) -> list[str]:
    facts = read_facts(stage.stage, stage.facts)
    same_shape = (row for row in rows if row.dtype == "fp32" and row.macs == facts.macs)
    return _cells(facts.model_ap50(), facts.params, facts.macs, next(same_shape, None))


def _cells(ap50: float | None, params: int | None, macs: int | None, file: Row | None) -> list[str]:
    counts = ["-" if count is None else format_count(count) for count in (params, macs)]
    measured = [format_size(file.size_bytes), f"{file.latency_ms:.2f}"] if file else ["-", "-"]
    return [format_points(ap50), *counts, *measured]
