"""Users' functions that build a detector. A checkpoint has only a label, and runs what a user names."""

import importlib
import importlib.util
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from slimlab.core.errors import InputError

_NAMED: dict[str, str] = {}  # the factory for each label


def label_of(factory: str) -> str:
    """`folder/net.py:build` becomes `net:build`, and so names no folder."""
    source, _, function = factory.rpartition(":")
    module = Path(source).stem if source.endswith(".py") else source
    return f"{module}:{function}"


def use_factory(factory: str) -> None:
    """Lets checkpoints of your own network be opened, for the rest of this process.

    A checkpoint never runs code by itself, so you name the function that builds its network.

    Args:
        factory: The function, as 'file.py:function' or 'module:function'.

    Raises:
        InputError: `factory` has another form, or there is no such file or module.

    Example:
        >>> slimlab.use_factory("net.py:build")
        >>> layers = slimlab.inspect("own.safetensors").layers
    """
    source, _, function = factory.rpartition(":")
    if not source or not function.isidentifier():
        raise InputError(f"{factory}: write a factory as file.py:function or module:function")
    if source.endswith(".py"):
        source = str(Path(source).expanduser().resolve())
    factory = f"{source}:{function}"
    source_file(factory)  # raises if there is none
    _NAMED[label_of(factory)] = factory


def named_factory(label: str) -> str:
    """The factory that the user has named for this label."""
    factory = _NAMED.get(label_of(label))
    if factory is None:
        raise InputError(
            f"the model is built by the code '{label}', which a checkpoint may not run by itself; "
            "name it with --factory FILE.py:FUNCTION, or as model.factory in the recipe"
        )
    return factory


def source_file(factory: str) -> Path:
    """The Python file that defines a factory."""
    source = factory.rpartition(":")[0]
    path = Path(source if source.endswith(".py") else _module_file(source) or source)
    if not path.is_file():
        raise InputError(f"{factory}: no such Python file or installed module")
    return path


def _module_file(name: str) -> str | None:
    try:
        spec = importlib.util.find_spec(name)
    except (ImportError, ValueError):
        return None
    return spec.origin if spec else None


def load_factory(label: str) -> Callable[[int], Any]:
    """A file is run anew each time, so that it is always the one whose content keys the cache."""
    source, _, function = named_factory(label).rpartition(":")
    module = _run_file(source) if source.endswith(".py") else importlib.import_module(source)
    return getattr(module, function)


def _run_file(source: str) -> ModuleType:
    spec = importlib.util.spec_from_loader(f"slimlab_factory_{Path(source).stem}", None)
    assert spec is not None
    module = importlib.util.module_from_spec(spec)
    sys.modules[spec.name] = module
    module.__file__ = source
    folder = str(Path(source).parent)
    if folder not in sys.path:
        sys.path.append(folder)  # for the files beside it
    # Not an import, which would write a cache of bytecode into the user's folder.
    exec(compile(Path(source).read_bytes(), source, "exec"), module.__dict__)
    return module
