"""Words for what went wrong in a user's code."""

import traceback
from pathlib import Path

from everyhand._base.wording import harmless

_PACKAGE = str(Path(__file__).parents[2])
_LONGEST = 200


def cause_of(error: BaseException) -> str:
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
