"""The variants that a recipe spells out, and the dotted keys that each one changes."""

import math
import re
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

from slimlab.core.errors import InputError, suggest
from slimlab.recipe.file import (
    SHARED_TRAINING,
    Recipe,
    Variant,
    check_name,
)
from slimlab.stages import STAGES

MAX_VARIANTS = 500
_VARIABLE_KEYS = ("model", "image_size", "tiling", "seed", "runtimes", SHARED_TRAINING, *STAGES)


def flattened(changes: Mapping[str, Any]) -> dict[str, Any]:
    """`train: {epochs: 3}` means the same as `train.epochs: 3`, and so for `model`."""
    flat: dict[str, Any] = {}
    for key, value in changes.items():
        if key in (*STAGES, SHARED_TRAINING, "model", "search") and isinstance(value, dict):
            flat |= {f"{key}.{inner}": part for inner, part in value.items()}
        elif key in (*STAGES, SHARED_TRAINING):
            raise InputError(f"cannot set '{key}' to {value!r}; name one of its options, as in {key}.OPTION")
        else:
            flat[key] = value
    return flat


def recipe_changes(changes: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in changes.items() if root_of(key) not in (*STAGES, SHARED_TRAINING)}


def root_of(dotted: str) -> str:
    return dotted.partition(".")[0]


def expand(recipe: Recipe, where: str) -> Iterator[tuple[str, Variant, dict[str, Any]]]:
    """Each variant, once for each combination in its sweep, with its name and its own changes."""
    if sum(math.prod(map(len, v.sweep.values())) for v in recipe.variants.values()) > MAX_VARIANTS:
        raise InputError(f"{where}: more than the limit of {MAX_VARIANTS} variants")
    taken = set()
    for base, variant in recipe.variants.items():
        for key in (*variant.set, *variant.sweep):
            if root_of(key) not in _VARIABLE_KEYS:
                raise InputError(
                    f"{where}: variant {base} cannot change '{key}'; {suggest(key, _VARIABLE_KEYS)}"
                )
        for values in product(*variant.sweep.values()):
            suffix = "-".join(re.sub(r"[^\w.+-]+", "_", str(value)).strip("_.") for value in values)
            name = suffix if suffix.startswith(base) else "-".join(filter(None, [base, suffix]))
            try:
                check_name(name)
            except ValueError as error:
                raise InputError(f"{where}: of the sweep's names, {error}; or use 'set'") from None
            if name.casefold() in taken:
                raise InputError(f"{where}: two variants are called '{name}'")
            taken.add(name.casefold())
            yield name, variant, flattened(variant.set | dict(zip(variant.sweep, values, strict=True)))
