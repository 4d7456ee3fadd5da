"""Finds what `module:name` or `path/to/file.py:name` names."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from importlib import import_module, invalidate_caches
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from everyhand._base.errors import InputError, quoted
from everyhand._base.files import as_path
from everyhand._base.values import near_miss
from everyhand.holdem._commands.match.user_code import describe_error

_is_importing = ContextVar("is_importing", default=False)


@contextmanager
def importing_bots() -> Iterator[None]:
    token = _is_importing.set(True)
    try:
        yield
    finally:
        _is_importing.reset(token)


def check_not_importing() -> None:
    """Otherwise a module that plays its own bot would start matches and workers forever."""
    if _is_importing.get():
        raise InputError('a bot\'s module may play a match only under if __name__ == "__main__"')


def resolved(address: str) -> str:
    """A bot in the running script is taken from there, since an import would run it again."""
    home, _, names = address.rpartition(":")
    script = getattr(sys.modules.get("__main__"), "__file__", None)
    with suppress(OSError, ValueError):
        if script and (home == Path(script).stem or as_path(home).samefile(script)):
            return f"__main__:{names}"
    return address


def imported(address: str) -> object:
    home, _, names = address.rpartition(":")
    if not home or not names:
        raise InputError("name a module or a file, and a class in it, as in mybot.py:MyBot")
    found: object = _module(home)
    for name in names.split("."):
        if not hasattr(found, name):
            guess = near_miss(name, [known for known in dir(found) if not known.startswith("_")])
            fix = f"did you mean {guess}?" if guess else "name a class or a function in it"
            raise InputError(f"{home} has nothing named {quoted(name)}; {fix}")
        found = getattr(found, name)
    return found


def _module(home: str) -> ModuleType:
    file = as_path(home) if home.endswith(".py") else None
    if file and not os.path.isfile(file):  # noqa: PTH113 (Path.is_file raises on a long name)
        raise InputError(f"there is no file {home}; check its folder and its name")
    try:
        with importing_bots(), _searching(file.resolve().parent if file else Path.cwd()):
            return _run(file.resolve()) if file else import_module(home)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        if isinstance(error, ModuleNotFoundError) and f"{home}.".startswith(f"{error.name}."):
            raise InputError(
                f"there is no module {quoted(home)}, installed or in the current folder; "
                "name a file as path/to/file.py:Name"
            ) from None
        raise InputError(f"importing it raised {describe_error(error)}") from None


@contextmanager
def _searching(folder: Path) -> Iterator[None]:
    """Looks in `folder` first. It stays last on the path, for what the bot imports later."""
    invalidate_caches()
    entry = str(folder)
    if entry not in sys.path:
        sys.path.append(entry)
    sys.path.insert(0, entry)
    try:
        yield
    finally:
        if entry in sys.path:
            sys.path.remove(entry)


def _run(file: Path) -> ModuleType:
    # A name of its own, so that a file called random.py hides no other module.
    spec = spec_from_file_location(f"_everyhand_bot_{file.stem}", file)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
