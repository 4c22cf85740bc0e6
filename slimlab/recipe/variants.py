"""The variants that a recipe spells out, and the dotted keys that each one changes."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from slimlab.core.errors import InputError, suggest
from slimlab.recipe.file import SHARED_TRAINING, Recipe, Variant, check_name
from slimlab.stages import STAGES

MAX_VARIANTS = 500
_STAGE_SECTIONS = (SHARED_TRAINING, *STAGES)  # the keys under these are options of stages
_VARIABLE_KEYS = ("model", "image_size", "tiling", "seed", "runtimes", *_STAGE_SECTIONS)


@dataclass(frozen=True)
class ExpandedVariant:
    """A variant, with one value chosen for each key of its sweep."""

    name: str
    steps: list[Any]  # its stages as they are written, from the first to the last of `finish`
    changes: dict[str, Any]  # from its `set` and its `sweep`
    swept_keys: tuple[str, ...]

    def changes_with(self, command_line: Mapping[str, Any]) -> dict[str, Any]:
        """What a sweep varies stays varied. Otherwise the command line has the last word."""
        swept = {key: value for key, value in self.changes.items() if key in self.swept_keys}
        merged = {**self.changes, **command_line}
        others = {key: value for key, value in merged.items() if key not in swept}
        return others | swept  # last, so that `model=...` does not undo a swept `model.backbone`


def expand(recipe: Recipe, where: str) -> Iterator[ExpandedVariant]:
    """Each variant, once for each combination in its sweep."""
    count = sum(_combination_count(variant) for variant in recipe.variants.values())
    if count > MAX_VARIANTS:
        raise InputError(f"{where}: more than the limit of {MAX_VARIANTS} variants")

    taken_names = set()
    for base_name, variant in recipe.variants.items():
        _check_variable([*variant.set, *variant.sweep], f"{where}: variant {base_name}")
        steps = [*(variant.stages or recipe.stages), *variant.then, *recipe.finish]
        for values in product(*variant.sweep.values()):
            name = _name_in_sweep(base_name, values, where)
            if name.casefold() in taken_names:
                raise InputError(f"{where}: two variants are called '{name}'")
            taken_names.add(name.casefold())
            swept = dict(zip(variant.sweep, values, strict=True))
            yield ExpandedVariant(name, steps, flattened(variant.set | swept), tuple(swept))


def flattened(changes: Mapping[str, Any]) -> dict[str, Any]:
    """`train: {epochs: 3}` means the same as `train.epochs: 3`, and so for `model`."""
    flat: dict[str, Any] = {}
    for key, value in changes.items():
        if key in (*_STAGE_SECTIONS, "model", "search") and isinstance(value, dict):
            flat |= {f"{key}.{option}": option_value for option, option_value in value.items()}
        elif key in _STAGE_SECTIONS:
            raise InputError(f"cannot set '{key}' to {value!r}; name one of its options, as in {key}.OPTION")
        else:
            flat[key] = value
    return flat


def recipe_changes(changes: Mapping[str, Any]) -> dict[str, Any]:
    """The changes to the recipe's own keys, without those to the options of stages."""
    return {key: value for key, value in changes.items() if root_of(key) not in _STAGE_SECTIONS}


def changes_under(section: str, changes: Mapping[str, Any]) -> dict[str, Any]:
    """The changes to one section, without its name: under `prune`, `prune.ratio` becomes `ratio`."""
    prefix = f"{section}."
    return {key.removeprefix(prefix): value for key, value in changes.items() if key.startswith(prefix)}


def root_of(dotted: str) -> str:
    """The part of a dotted key before its first dot."""
    return dotted.partition(".")[0]


def _combination_count(variant: Variant) -> int:
    return math.prod(len(values) for values in variant.sweep.values())


def _check_variable(keys: Iterable[str], where: str) -> None:
    for key in keys:
        if root_of(key) not in _VARIABLE_KEYS:
            raise InputError(f"{where} cannot change '{key}'; {suggest(key, _VARIABLE_KEYS)}")


def _name_in_sweep(base_name: str, values: Iterable[Any], where: str) -> str:
    """`slim` with 0.5 is `slim-0.5`, but `mobilenet` with `mobilenet_v1` is only `mobilenet_v1`."""
    words = [re.sub(r"[^\w.+-]+", "_", str(value)).strip("_.") for value in values]
    suffix = "-".join(words)
    if not suffix:
        name = base_name
    elif suffix.startswith(base_name):
        name = suffix
    else:
        name = f"{base_name}-{suffix}"
    try:
        return check_name(name)
    except ValueError as error:
        raise InputError(f"{where}: of the sweep's names, {error}; or use 'set'") from None
