"""What a gate checks, from flags or from a recipe's `gate` block."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, PlainSerializer

from slimlab.core.errors import InputError
from slimlab.core.options import Options
from slimlab.core.units import Count, Percent, Points, Size


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _as_typed(names: list[str]) -> str | list[str]:
    return names[0] if len(names) == 1 else names


Names = Annotated[list[str], Field(min_length=1), BeforeValidator(_as_list), PlainSerializer(_as_typed)]


class RowNames(Options):
    """A row is taken if it has one of the names of each kind that is given."""

    variant: Names | None = None
    dtype: Names | None = None
    runtime: Names | None = None

    def filters(self) -> dict[str, list[str]]:
        """The names that were given, by kind: 'variant', 'dtype' or 'runtime'."""
        return {key: getattr(self, key) for key in RowNames.model_fields if getattr(self, key)}


class GateOptions(RowNames):
    """Limits on a file itself, and limits on its change from a baseline."""

    max_size: Size | None = None
    max_params: Count | None = None
    max_macs: Count | None = None
    min_ap50: Points | None = None
    min_ap: Points | None = None

    baseline: str | None = Field(None, pattern=r"^[^\x00]*$")
    max_growth: Percent | None = None  # of size, parameters and MACs
    max_ap_drop: float | None = Field(None, ge=-100, le=100)  # AP50 points
    max_slowdown: Percent | None = None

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
