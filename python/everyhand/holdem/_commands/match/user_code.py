"""Handles what users' bots raise and print."""

import io
import sys
import traceback
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from everyhand._base.wording import harmless

_PACKAGE = str(Path(__file__).parents[3])
_LONGEST = 200

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


def describe_error(error: BaseException) -> str:
    """The exception on one line, with the last place in the user's code that it passed."""
    summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
    words = f"{type(error).__name__}: {' '.join(str(summary).split())}".removesuffix(": ")
    if len(words) > _LONGEST:
        words = f"{words[: _LONGEST - 3]}..."
    places = [
        f" ({Path(frame.filename).name}, line {frame.lineno})"
        for frame in summary.stack
        if not frame.filename.startswith((_PACKAGE, "<frozen"))
        and "importlib" not in frame.filename
    ]
    return harmless(words + "".join(places[-1:]))


class _WriteErrorsIgnored(io.FileIO):
    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data)
        except OSError:
            return memoryview(data).nbytes


def pipe_safe_stderr() -> TextIO:
    """Stderr that ignores a closed pipe, whose error would count as the bot's fault."""
    if sys.stderr.isatty():
        # A Windows console would read the bytes of a plain file in its own code page.
        return sys.stderr
    raw = _WriteErrorsIgnored(sys.stderr.fileno(), "w", closefd=False)
    return io.TextIOWrapper(
        io.BufferedWriter(raw), sys.stderr.encoding, "backslashreplace", line_buffering=True
    )
