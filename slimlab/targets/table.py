"""The targets by name. A new one is a folder like `host/` and an entry here."""

from slimlab.core.errors import InputError, suggest
from slimlab.targets.base import Target
from slimlab.targets.host.target import Host

TARGETS: dict[str, Target] = {
    "host": Host(),
}


def target_named(name: str) -> Target:
    """Raises for a name that is no target's."""
    if name not in TARGETS:
        raise InputError(f"unknown target '{name}'; {suggest(name, TARGETS)}")
    return TARGETS[name]
