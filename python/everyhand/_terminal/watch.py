"""Answers again whenever the game saves."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NoReturn

from everyhand._base.errors import Error, Fix, InputError, quoted
from everyhand._base.files import as_path
from everyhand._base.values import plain_name
from everyhand._sources.saves import last_save
from everyhand._terminal.screen import clear_screen, say

# Tells one writing of a save from the next. None while there is no save.
Stamp = tuple[Path, int, int, int] | None

_POLL_SECONDS = 0.1
# A save that is still unreadable after so many polls is not merely half written.
_PATIENCE = 10


class _OutdatedError(Exception):
    """The game has saved since the answer was begun."""


def watch_save(
    source: str, answer: Callable[[Callable[[], None]], None], *, is_table: bool
) -> NoReturn:
    """Runs until Ctrl-C. `answer` is given a check to call often, which raises once it is late."""
    find = _finder(source)
    say(f"Watching {source}; Ctrl-C stops.")
    is_first = True
    while True:
        stamp, problem = stamp_of(find), None
        if is_table and stamp and not is_first:
            # The old advice goes at once, so that nobody acts on it.
            clear_screen()
        is_first = False
        try:
            answer(partial(_check_current, find, stamp))
        except _OutdatedError:
            continue
        except Error as error:
            problem = error
        _wait_for_change(find, stamp, problem)


def _finder(source: str) -> Callable[[], Path]:
    if plain_name(source) == plain_name("last-save"):
        return last_save
    if source.lower().endswith(".jkr"):
        path = as_path(source)
        return lambda: path
    raise InputError(
        f"--watch follows a save, but the deck is {quoted(source)}",
        Fix("give {}, or a .jkr file", "deck", "last-save"),
    )


def stamp_of(find: Callable[[], Path]) -> Stamp:
    try:
        path = find()
        status = path.stat()
    except (InputError, OSError):
        return None
    return path, status.st_mtime_ns, status.st_size, status.st_ino


def _check_current(find: Callable[[], Path], stamp: Stamp) -> None:
    if stamp_of(find) not in (stamp, None):
        raise _OutdatedError


def _wait_for_change(find: Callable[[], Path], stamp: Stamp, problem: Error | None) -> None:
    polls = 0
    while stamp_of(find) == stamp:
        time.sleep(_POLL_SECONDS)
        polls += 1
        if problem and polls == _PATIENCE:
            for line in f"Waiting for the next save: {problem}".split("\n", 1):
                say(line)
