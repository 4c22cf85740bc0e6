"""A hash of the code that a piece of work runs, so that changed code never meets its old results."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from slimlab.core.files import value_digest

PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(r"^\s*from slimlab\.([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)


@cache
def source_digest(*modules: str) -> str:
    """Of these modules of slimlab, and of all that they import from it, at once or later."""
    sources: dict[str, str] = {}
    pending = [module.removeprefix("slimlab.") for module in modules]
    while pending:
        name = pending.pop()
        if name not in sources:
            sources[name] = _source(name)
            pending += _imported(sources[name])
    return value_digest({name: source for name, source in sources.items() if source})


@cache
def _source(name: str) -> str:
    """Empty for a name that is no module."""
    path = PACKAGE.joinpath(*name.split("."))
    file = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    return file.read_text(encoding="utf-8") if file.is_file() else ""


def _imported(source: str) -> Iterator[str]:
    """The modules that `source` imports from, and each imported name that may be a module in turn."""
    for module, names in _IMPORT.findall(source):
        yield module
        for name in re.findall(r"\b[a-z]\w*", names):
            yield f"{module}.{name}"
