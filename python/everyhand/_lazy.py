"""Imports on first use, since start-up is most of a typical run."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any


def load(home: str, name: str) -> Any:
    """`name` from the module `home` of this package."""
    return getattr(import_module(f"everyhand.{home}"), name)


def export(namespace: dict[str, Any], homes: Mapping[str, str], name: str) -> object:
    """The body of a module's `__getattr__`."""
    if name not in homes:
        raise AttributeError(f"module {namespace['__name__']!r} has no attribute {name!r}")
    namespace[name] = load(homes[name], name)
    return namespace[name]
