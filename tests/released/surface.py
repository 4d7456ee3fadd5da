"""Lists what a program can rely on: names, parameters, attributes and flags, one to a line."""

import enum
import inspect
import io
import os
import re
from contextlib import redirect_stdout
from typing import get_args
from unittest import mock

import everyhand
from everyhand._cli.app import run

PROTOCOLS = {
    *("__iter__", "__reversed__", "__len__", "__getitem__", "__contains__", "__call__"),
    *("__arrow_c_stream__", "_repr_html_"),
}
# A line of this form may go, since the parameter can become optional. A new one breaks callers.
REQUIRED = " requires "


def surface():
    return sorted({*_module(everyhand), *_command([])})


def _module(module):
    for name in module.__all__:
        path, value = f"{module.__name__}.{name}", getattr(module, name)
        yield path
        if inspect.ismodule(value):
            yield from _module(value)
        elif inspect.isclass(value):
            yield from _class(path, value)
        elif callable(value):
            yield from _parameters(path, value)
        else:
            yield from (f"{path}[{key!r}]" for key in value)


def _class(path, cls):
    if issubclass(cls, enum.Enum):
        yield from (f"{path}.{member.name} = {member.value!r}" for member in cls)
        return
    for base in (everyhand.Error, everyhand.InputError, ValueError, str, tuple):
        if issubclass(cls, base) and cls is not base:
            yield f"{path} derives from {base.__name__}"
    if row := getattr(cls, "_row_type", None):
        yield from _attributes(f"{path}.row", row)
    elif not issubclass(cls, Exception) and not getattr(cls, "_is_protocol", False):
        yield from _parameters(path, cls)
    yield from _attributes(path, cls)


def _attributes(path, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("everyhand")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    for name in names:
        if name in PROTOCOLS or not name.startswith("_"):
            yield f"{path}.{name}"
            if not name.startswith("_") and inspect.isroutine(method := getattr(cls, name, None)):
                yield from _parameters(f"{path}.{name}", method)


def _parameters(path, function):
    listed = inspect.signature(function).parameters.values()
    public = [p for p in listed if p.name != "self" and not p.name.startswith("_")]
    for position, parameter in enumerate(public):
        if parameter.kind is parameter.VAR_POSITIONAL:
            yield f"{path} takes any number of arguments"
        elif parameter.kind is parameter.VAR_KEYWORD:
            for keywords in get_args(parameter.annotation):
                yield from (f"{path} takes {name}=" for name in keywords.__annotations__)
        else:
            if parameter.kind is not parameter.KEYWORD_ONLY:
                yield f"{path} takes {parameter.name} at {position}"
            if parameter.kind is not parameter.POSITIONAL_ONLY:
                yield f"{path} takes {parameter.name}="
            if parameter.default is parameter.empty:
                yield f"{path}{REQUIRED}{parameter.name}"


def _command(words):
    """Read from `--help`, so that it does not depend on how the commands are put together."""
    with mock.patch.dict(os.environ, COLUMNS="400"), redirect_stdout(io.StringIO()) as printed:
        assert run([*words, "--help"]) == 0
    options, _, commands = re.sub(r"\x1b\[[\d;]*m", "", printed.getvalue()).partition("─ Commands")
    path = " ".join(["everyhand", *words])
    yield path
    for flags in re.findall(r"^│ +((?:--?[a-z][\w-]* +)+)", options, re.MULTILINE):
        yield from (f"{path} {flag}" for flag in flags.split())
    for name in re.findall(r"^│ ([a-z][\w-]*)", commands, re.MULTILINE):
        yield from _command([*words, name])
