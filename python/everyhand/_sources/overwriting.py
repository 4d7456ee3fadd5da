"""Keeps a saved deck from replacing a file that holds more than the deck."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from pathlib import Path

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import plain_name
from everyhand._base.wording import some
from everyhand._cards.deck import Deck
from everyhand._sources.named import Shape
from everyhand._sources.sheets.reading import read_entries, read_sheet
from everyhand._sources.sheets.rows import has_header, read_rows
from everyhand._sources.text import decoded, first_bytes
from everyhand._sources.trading import read_names


def check_nothing_lost(path: Path, new: str, written: Callable[[Deck], str]) -> None:
    """`written` gives the text that a deck is saved as. A file that we wrote may be replaced."""
    content = first_bytes(path, ())
    lost = "the workbook in it" if content.startswith(b"PK\x03\x04") else None
    # A file that cannot be read is not where the deck came from.
    with suppress(InputError):
        lost = lost or _lost(decoded(content, path), new, path, written)
    if lost:
        raise InputError(f"saving over {path} would lose {lost}; choose another name")


def _lost(old: str, new: str, path: Path, written: Callable[[Deck], str]) -> str | None:
    is_text = path.suffix.lower() == ".txt"
    if is_text and not has_header(old):
        names = read_names(old, lambda _: nullcontext())
        return "the cards outside its main deck" if names and names.left_out else None
    rows = read_rows(old, path)
    with suppress(InputError):
        if written(read_sheet(rows, path, Shape())) == old:
            return None
    sheet = read_entries(rows, path, has_own_suits=True)
    kept = [] if is_text else [plain_name(heading) for heading in read_rows(new, path)[0][1]]
    if lost := [c for c in dict.fromkeys(sheet.other_columns) if plain_name(c) not in kept]:
        return f"its column{'s' * bool(lost[1:])} {some(map(quoted, lost))}"
    unused = [e.line for e in sheet.entries if not e.count and (e.name or e.tags or e.attributes)]
    if lines := sorted([*unused, *sheet.lines_without_cards]):
        return f"what is not in the deck, on line {some(map(str, lines))}"
    return None
