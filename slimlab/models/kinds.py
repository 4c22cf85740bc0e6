"""Calling the entry of a table with the arguments that a graph gives it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from pydantic import ValidationError, validate_call

from slimlab.core.errors import suggest
from slimlab.core.options import describe

T = TypeVar("T")


def look_up(table: Mapping[str, T], kind: str) -> T:
    """The entry for `kind`. Raises `ValueError` if the table has none."""
    if kind not in table:
        raise ValueError(f"unknown kind '{kind}'; {suggest(kind, table)}")
    return table[kind]


def call_checked(function: Callable[..., T], context: object, arguments: Mapping[str, Any]) -> T:
    """Calls `function(context, **arguments)`, once the arguments have passed its annotations."""
    return _validating(function)(context, **arguments)


@cache
def _validating(function: Callable[..., Any]) -> Callable[..., Any]:
    return validate_call(function)


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Puts the name of a graph's part before the message of any `ValueError`."""
    try:
        yield
    except ValueError as error:
        cause = describe(error) if isinstance(error, ValidationError) else error
        raise ValueError(f"{name}: {cause}") from None
