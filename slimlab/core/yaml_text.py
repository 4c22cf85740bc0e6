"""YAML as users type it: duplicate keys are errors, and size and nesting are limited."""

from pathlib import Path
from typing import Any

import yaml

from slimlab.core.errors import InputError
from slimlab.core.files import read_text

MAX_BYTES = 2**20
MAX_DEPTH = 32
MAX_VALUES = 100_000


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(None, None, f"duplicate key '{key.value}'", key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


class _LiteralLoader(_Loader):
    """Numbers and truth values stay as they were typed, so that a class can be called `no` or `01`."""


for _kind in ("bool", "int", "float", "timestamp"):
    _LiteralLoader.add_constructor(f"tag:yaml.org,2002:{_kind}", lambda _, node: node.value)


def _check_limits(text: str, where: str) -> None:
    """Counts values as if aliases were written out, because a few lines of them can stand for billions."""
    count = 0
    sizes: dict[str | None, int] = {}  # the values that each anchor stands for
    open_blocks: list[tuple[str | None, int]] = []  # each with its anchor, and the count at its start
    for event in yaml.parse(text, yaml.SafeLoader):
        count += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if isinstance(event, yaml.CollectionStartEvent):
            open_blocks.append((event.anchor, count))
            sizes[event.anchor] = MAX_VALUES  # an alias inside its own block never ends
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = open_blocks.pop()
            sizes[anchor] = count - start
        if len(open_blocks) > MAX_DEPTH or count > MAX_VALUES:
            raise InputError(f"{where}: past the limit of {MAX_DEPTH} levels or {MAX_VALUES:,} values")


def parse_yaml(text: str, where: str, literal: bool = False) -> Any:
    """A fault becomes an `InputError` that starts with `where`. With `literal`, all scalars stay text."""
    try:
        _check_limits(text, where)
        return yaml.load(text, _LiteralLoader if literal else _Loader)
    except yaml.MarkedYAMLError as error:
        line = f" line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(f"{where}{line}: {error.problem}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{where}: not valid YAML: {error}") from None


def read_yaml_mapping(path: Path, literal: bool = False) -> dict[str, Any]:
    content = parse_yaml(read_text(path, MAX_BYTES), str(path), literal)
    if not isinstance(content, dict):
        raise InputError(f"{path}: expected lines of 'key: value'")
    return content
