"""Lists the names, parameters, attributes and flags, one to a line, and which the manual shows."""

import enum
import inspect
import io
import os
import re
from contextlib import redirect_stdout
from pathlib import Path
from typing import get_args
from unittest import mock

import everyhand
from everyhand._cli.app import run
from tests.released.manual import Manual

ROOT = Path(__file__).parents[2]
# The API page describes these in words.
TABLE_PROTOCOLS = ("__iter__", "__getitem__", "__contains__", "__arrow_c_stream__", "_repr_html_")
CALLABLE = " can be called"
# A line of this form may go, since the parameter can become optional. A new one breaks callers.
REQUIRED = " requires "


def surface(root=ROOT):
    """Each line, with whether the manual under `root` shows it."""
    manual = Manual(root)
    return dict(sorted([*_module(manual, everyhand), *_command(manual, [])]))


def promised(root=ROOT):
    """The text of a release's record."""
    return "".join(f"{line}\n" for line, is_shown in surface(root).items() if is_shown)


def broken_promises(released, current):
    gone = [line for line in released - current if REQUIRED not in line]
    demands = [line for line in current - released if REQUIRED in line]
    new = [line for line in demands if line.partition(REQUIRED)[0] + CALLABLE in released]
    return sorted(gone + new)


def _inside(is_shown, lines):
    """Nothing is promised of a thing that is not shown itself."""
    return ((line, is_shown and is_line_shown) for line, is_line_shown in lines)


def _module(manual, module):
    for name in module.__all__:
        lines = _member(manual, f"{module.__name__}.{name}", getattr(module, name))
        yield from _inside(manual.has_word(name), lines)


def _member(manual, path, value):
    yield path, True
    if inspect.ismodule(value):
        yield from _module(manual, value)
    elif inspect.isclass(value):
        yield from _class(manual, path, value)
    elif callable(value):
        yield from _parameters(manual, path, value)
    else:
        yield from ((f"{path}[{key!r}]", manual.has_word(key)) for key in value)


def _class(manual, path, cls):
    if issubclass(cls, enum.Enum):
        yield from ((f"{path}.{each.name}", manual.has_word(each.name.lower())) for each in cls)
        return
    for base in (everyhand.Error, everyhand.InputError, str):
        if issubclass(cls, base) and cls is not base:
            yield f"{path} derives from {base.__name__}", True
    if row := getattr(cls, "_row_type", None):
        yield from ((f"{path}.row.{name}", manual.has_word(name)) for name in _attributes(row))
        yield from ((f"{path}.{name}", True) for name in TABLE_PROTOCOLS if hasattr(cls, name))
    elif not issubclass(cls, Exception) and not getattr(cls, "_is_protocol", False):
        yield from _inside(bool(manual.calls(cls.__name__)), _parameters(manual, path, cls))
    for name in _attributes(cls):
        is_shown = manual.has_attribute(cls.__name__, name)
        yield f"{path}.{name}", is_shown
        if callable(method := getattr(cls, name, None)):
            yield from _inside(is_shown, _parameters(manual, f"{path}.{name}", method))


def _attributes(cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("everyhand")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    return [name for name in names if not name.startswith("_")]


def _parameters(manual, path, function):
    calls = manual.calls(path.rpartition(".")[2])
    places = {(at, text.partition("=")[0]) for call in calls for at, text in enumerate(call)}
    names = {name for _, name in places}
    positions = max((sum("=" not in argument for argument in call) for call in calls), default=0)

    def keyword(name):
        is_option = not inspect.isclass(function) and manual.has_keyword(name)
        return f"{path} takes {name}=", name in names or is_option

    yield f"{path}{CALLABLE}", True
    listed = inspect.signature(function).parameters.values()
    public = [p for p in listed if p.name != "self" and not p.name.startswith("_")]
    for position, parameter in enumerate(public):
        name, is_required = parameter.name, parameter.default is parameter.empty
        if parameter.kind is parameter.VAR_POSITIONAL:
            yield f"{path} takes any number of arguments", True
        elif parameter.kind is parameter.VAR_KEYWORD:
            for keywords in get_args(parameter.annotation):
                yield from map(keyword, keywords.__annotations__)
        elif parameter.kind is parameter.KEYWORD_ONLY:
            yield keyword(name)
            if is_required:
                yield f"{path}{REQUIRED}{name}=", True
        else:
            yield f"{path} takes argument {position}", position < positions
            yield f"{path} takes {name} at {position}", (position, name) in places
            if parameter.kind is not parameter.POSITIONAL_ONLY:
                yield keyword(name)
            if is_required:
                yield f"{path}{REQUIRED}argument {position}", True


def _command(manual, words):
    """Read from `--help`, so that it does not depend on how the commands are put together."""
    with mock.patch.dict(os.environ, COLUMNS="400"), redirect_stdout(io.StringIO()) as printed:
        assert run([*words, "--help"]) == 0
    options, _, commands = re.sub(r"\x1b\[[\d;]*m", "", printed.getvalue()).partition("─ Commands")
    path = " ".join(["everyhand", *words])
    yield path, True
    for flags in re.findall(r"^│ +((?:--?[a-z][\w-]* +)+)", options, re.MULTILINE):
        yield from ((f"{path} {flag}", manual.has_flag(flag)) for flag in flags.split())
    for name in re.findall(r"^│ ([a-z][\w-]*)", commands, re.MULTILINE):
        yield from _inside(manual.has_word(name), _command(manual, [*words, name]))
