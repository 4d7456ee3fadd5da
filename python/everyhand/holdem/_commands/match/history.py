"""Where the hands of a match may be written."""

import re
from functools import partial
from itertools import cycle
from pathlib import Path

from everyhand._base.errors import InputError
from everyhand._base.files import FilePath, as_path
from everyhand._base.targets import check_target

_KEYS = (
    *("variant", "ante_trimming_status", "antes", "blinds_or_straddles", "min_bet"),
    *("starting_stacks", "actions", "table", "hand", "seats", "seat_count", "players"),
    "finishing_stacks",
)
_LONGEST_LINE = 1 << 20
_STRING = re.compile(rb'"(?:\\.|[^"\\])*+"')


def checked_history(history: FilePath | None, *, overwrite: bool) -> Path | None:
    if history is None:
        return None
    path = as_path(history)
    if path.suffix.lower() != ".phhs":
        raise InputError(f"cannot write hands to {history}; name a file that ends in .phhs")
    check_target(path, _lost, overwrite=overwrite)
    return path


def _lost(path: Path) -> str | None:
    """Each hand of ours is its number, these keys in this order, and an empty line."""
    starts = cycle([b"[", *(f"{key} = ".encode() for key in _KEYS), b"\n"])
    with path.open("rb") as file:
        lines = iter(partial(file.readline, _LONGEST_LINE), b"")
        for number, (line, start) in enumerate(zip(lines, starts, strict=False), start=1):
            has_comment = b"#" in line and b"#" in _STRING.sub(b"", line)
            if has_comment or not line.startswith(start):
                return f"what no match wrote, on line {number}"
    return None
