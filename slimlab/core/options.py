"""The base of every set of options that a user can type."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from slimlab.core.errors import InputError, suggest


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        for key in values:
            if key not in cls.model_fields:
                raise ValueError(f"unknown key '{key}'; {suggest(str(key), cls.model_fields)}")
        return values

    @classmethod
    def parse(cls, values: Any, where: str) -> Self:
        """Validate `values`. A fault becomes an `InputError` that starts with `where`."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise InputError(f"{where}: {describe(error)}") from None


def describe(error: ValidationError) -> str:
    """The first fault in one line."""
    fault = error.errors()[0]
    message = fault["msg"].removeprefix("Value error, ")
    if fault["type"] != "value_error" and isinstance(fault["input"], str | int | float):
        message += f", not {fault['input']!r:.60}"
    key = ".".join(map(str, fault["loc"]))
    return f"{key}: {message}" if key else message
