"""What a gate checks, from flags or from a recipe's `gate` block."""

from pydantic import Field

from slimlab.core.errors import InputError
from slimlab.core.options import Options
from slimlab.core.units import Count, Percent, Points, Size


class GateOptions(Options):
    variant: str | None = None
    dtype: str | None = None
    runtime: str | None = None

    max_size: Size | None = None
    max_params: Count | None = None
    max_macs: Count | None = None
    min_ap50: Points | None = None
    min_ap: Points | None = None

    baseline: str | None = None
    max_growth: Percent | None = None  # of size, parameters and MACs
    max_ap_drop: float | None = Field(None, ge=-100, le=100)  # AP50 points
    max_slowdown: Percent | None = None

    def filters(self) -> dict[str, str]:
        return self.model_dump(include={"variant", "dtype", "runtime"}, exclude_none=True)

    def refuse_idle(self, where: str) -> None:
        """Nothing may pass because there was nothing to check."""
        given = self.model_dump(exclude_none=True).keys() - self.filters().keys()
        relative = given & {"max_growth", "max_ap_drop", "max_slowdown"}
        if relative and not self.baseline:
            raise InputError(f"{where}: {min(relative)} needs a baseline to compare with")
        if self.baseline and not relative:
            raise InputError(f"{where}: a baseline needs max_growth, max_ap_drop or max_slowdown")
        if not given:
            raise InputError(f"{where}: nothing to check; give a limit such as --max-size 2MB")
