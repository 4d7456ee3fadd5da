"""Hands a deck file to the reader for its kind."""

import stat
from pathlib import Path

from everyhand._decks.deck import Deck
from everyhand._decks.files.text import MAX_BYTES, decoded
from everyhand._decks.named import Shape
from everyhand._decks.sources import SUFFIXES, Within, similar_file
from everyhand._errors import InputError, quoted
from everyhand._files import reason

_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")
# A zip archive, and the container of Excel before 2007.
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_KINDS = f"{', '.join(SUFFIXES[:-1])} or {SUFFIXES[-1]}"


def read_deck(path: Path, shape: Shape, within: tuple[Path, ...]) -> Deck:
    content = _first_bytes(path)
    if _checked_suffix(content, path) == ".jkr":
        from everyhand._decks.saves import read_save

        return shape.refused_by(read_save(path))
    return _from_text(decoded(content, path), path, shape, within)


def parse_deck(content: bytes, name: Path) -> Deck:
    """As `read_deck`, for a file that is not on disk and may name none that is."""
    if _checked_suffix(content, name) == ".jkr":
        from everyhand._decks.saves import parse_save

        return parse_save(content, name).deck
    return _from_text(decoded(content, name), name, Shape(), None)


def _checked_suffix(content: bytes, path: Path) -> str:
    suffix = path.suffix.lower()
    if suffix in _WORKBOOK_SUFFIXES or content.startswith(_WORKBOOK_STARTS):
        raise InputError(f"{path} is a workbook; save its sheet as CSV, and name that file")
    if suffix not in SUFFIXES:
        raise InputError(f"{path} is no kind of deck file; its name must end in {_KINDS}")
    return suffix


def _from_text(text: str, path: Path, shape: Shape, within: Within) -> Deck:
    suffix = path.suffix.lower()
    if suffix == ".toml":
        from everyhand._decks.files.toml import read_toml

        deck = read_toml(text, path, shape, within)
    else:
        from everyhand._decks.files.lists import read_list
        from everyhand._decks.files.sheets import read_sheet

        deck = shape.refused_by((read_list if suffix == ".txt" else read_sheet)(text, path))
    if not deck.cards:
        raise InputError(f"{path} holds no cards; list some, such as As Kh")
    return deck


def _first_bytes(path: Path) -> bytes:
    """Enough of the file to tell whether it is past the limit."""
    shown = str(path) if str(path).isprintable() and len(str(path)) < 300 else quoted(str(path))
    try:
        mode = path.stat().st_mode
        # Opening a pipe or a device may wait for ever.
        if stat.S_ISREG(mode):
            with path.open("rb") as file:
                return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        guess = similar_file(path)
        mend = f"did you mean {guess}?" if guess else "check its name and folder"
        raise InputError(f"there is no file {shown}; {mend}") from None
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {shown}: {reason(error)}") from None
    kind = "a folder" if stat.S_ISDIR(mode) else "a pipe or a device"
    raise InputError(f"{shown} is {kind}; name a {_KINDS} file")
