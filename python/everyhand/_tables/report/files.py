"""A report's text and its file, which ends with a digest so that an edited one is kept."""

import warnings
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

from everyhand._base.errors import InputError, quoted
from everyhand._base.files import FilePath, as_path, write_whole
from everyhand._base.targets import check_target
from everyhand._base.values import choose, is_list
from everyhand._cards.deck import Deck
from everyhand._tables.report.as_html import as_html
from everyhand._tables.report.as_markdown import as_markdown
from everyhand._tables.report.content import report_of

if TYPE_CHECKING:
    from everyhand._tables.table import Table

_WRITERS = {"html": as_html, "md": as_markdown, "markdown": as_markdown}
_SUFFIXES = {".html": "html", ".htm": "html", ".md": "md"}
_SEAL = "<!-- everyhand report "
# Far more than any report, so that a huge file is never read to be refused.
_MOST_BYTES = 1 << 28


def report_text(
    table: "Table[Any]", form: str, arguments: Sequence[str] | None, deck: Deck | None = None
) -> str:
    write = choose("format", form, _WRITERS)
    if arguments is not None and not is_list(arguments):
        raise InputError(
            f'command is a list, such as ["count", "--draw", "8"], not {quoted(arguments)}'
        )
    words = None if arguments is None else list(map(str, arguments))
    with warnings.catch_warnings():
        # Matplotlib warns of every letter in a deck's name that its font lacks.
        warnings.simplefilter("ignore", UserWarning)
        text = write(report_of(table, words, deck))
    return text + _seal(text.encode())


def write_report(
    table: "Table[Any]",
    path: FilePath,
    arguments: Sequence[str] | None,
    deck: Deck | None = None,
    *,
    overwrite: bool,
) -> None:
    target = checked_report(path, overwrite=overwrite)
    text = report_text(table, _SUFFIXES[target.suffix.lower()], arguments, deck)
    write_whole(target, text.encode())


def checked_report(path: FilePath, *, overwrite: bool) -> Path:
    """The path, once it is known that a report can be written there."""
    target = as_path(path)
    if target.suffix.lower() not in _SUFFIXES:
        advice = "name a file that ends in .html or .md"
        if target.suffix.lower() == ".pdf":
            advice += ", and print the HTML from a browser"
        raise InputError(f"cannot write a report to {path}; {advice}")
    check_target(target, _lost_by_report, overwrite=overwrite)
    return target


def _seal(content: bytes) -> str:
    return f"{_SEAL}{sha256(content).hexdigest()[:16]} -->\n"


def _lost_by_report(path: Path) -> str | None:
    content = path.read_bytes() if path.stat().st_size <= _MOST_BYTES else b""
    # Git may have changed the ends of the lines.
    body, seal, rest = content.replace(b"\r\n", b"\n").rpartition(_SEAL.encode())
    if not seal:
        return "a file that is no report of everyhand's"
    is_unchanged = (seal + rest).rstrip() == _seal(body).encode().rstrip()
    return None if is_unchanged else "the changes that were made to that report"
