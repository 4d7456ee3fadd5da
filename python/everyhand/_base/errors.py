"""The package's errors, and the pieces that their messages are made of."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

_LONGEST_QUOTE = 60


class Error(Exception):
    """The base of every error that everyhand raises."""


class InputError(Error, ValueError):
    """A value or a file is not understood, or is past a limit."""


class MissingRowError(InputError, KeyError):
    """A table has no one row for a key."""

    # KeyError would show the message in quotes.
    __str__ = Exception.__str__


def quoted(value: object) -> str:
    """Users' text as it can stand in a message: short, on one line, without control codes."""
    if isinstance(value, int) and value.bit_length() > 3 * _LONGEST_QUOTE:
        return "a huge number"
    try:
        text = repr(str(value) if isinstance(value, str) else value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return f"a {type(value).__name__} with a huge number"
    return text if len(text) <= _LONGEST_QUOTE else f"{text[: _LONGEST_QUOTE - 3]}..."


@contextmanager
def located(place: object) -> Iterator[None]:
    """Puts `place` in front of any input error raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def require(module: str, extra: str) -> None:
    """Fails unless the top-level `module`, which `extra` installs, is there. Imports nothing."""
    if find_spec(module) is None:
        raise Error(
            f"this needs {module}, which comes with the {extra} extra; "
            f'in a clone of everyhand, run pip install ".[{extra}]"'
        )
