"""Recording accepted figures. A baseline is a results file, cut down to what a gate reads."""

import shutil
from pathlib import Path

from slimlab.core.errors import InputError
from slimlab.core.files import replacing, write_json
from slimlab.core.model_files import model_digest, model_parts
from slimlab.gating.checks import selected
from slimlab.gating.shipment import Shipment, Unmeasurable
from slimlab.report.gate_options import GateOptions
from slimlab.report.results import Results

_DETAILS = {"per_class", "errors", "confusion"}


def update_baseline(path: Path, results: Results, options: GateOptions) -> None:
    """Rows that the options do not select stay as they are. To gate latency, the model files are kept too."""
    rows = []
    if path.exists():
        before = Results.read(path)
        has_models = before.cached and any(Shipment.of(before, row).path.exists() for row in before.rows)
        if path.samefile(results.path) or (has_models and path.match("results*.json")):
            raise InputError(f"{path}: is a run's own results file; name a file that is only a baseline")
        rows = [row for row in before.rows if row not in selected(before, options)]
    for row in selected(results, options):
        shipment = Shipment.of(results, row)
        try:
            figures = {key: shipment.figure(key) for key in ("size_bytes", "params", "macs")}
            if row.ap50 is not None:
                shipment.figure("ap50")
        except Unmeasurable as error:
            raise InputError(f"cannot record {shipment.subject}: {error}") from None
        kept = Path(f"{path.stem}.models", model_digest(shipment.path)[:12], shipment.path.name)
        for part in model_parts(shipment.path) if options.max_slowdown is not None else ():
            with replacing(path.parent / kept.with_name(part.name)) as scratch:
                shutil.copyfile(part, scratch)
        rows.append(row.model_copy(update=figures | {"file": kept.as_posix()}))
    content = results.model_dump(include={"format", "name", "data"})
    write_json(
        path, content | {"rows": [row.model_dump(exclude=_DETAILS, exclude_none=False) for row in rows]}
    )
