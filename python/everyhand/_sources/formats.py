"""The formats of deck files, and the reader of each.

Each reader imports what it needs when it is called, since most runs open no file.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from everyhand._base.errors import InputError
from everyhand._base.wording import either
from everyhand._sources.loaded import Loaded
from everyhand._sources.named import Shape
from everyhand._sources.text import decoded, no_cards, within_limit

# The files that led to a source, or None where it may lead to no file.
Within = tuple[Path, ...] | None

_LONGEST_CHAIN = 16
_SAME_FORMAT = {".dec": ".txt", ".mwdeck": ".txt", ".xlsm": ".xlsx"}
_OTHER_WORKBOOKS = (".xlsb", ".xls", ".ods", ".numbers")
# A zip archive, and the container of Excel before 2007.
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class DeckFile(NamedTuple):
    """What a reader is given.

    Attributes:
        within: None for a file that is not on disk, whose `path` is only a name.
        load: `loading.load`, for a file that builds on another deck.
    """

    path: Path
    content: bytes
    shape: Shape
    within: Within
    load: Callable[..., Loaded]

    def text(self) -> str:
        return decoded(self.content, self.path)


def _read_list(file: DeckFile) -> Loaded:
    from everyhand._sources.lists import read_list

    return Loaded(read_list(file.text(), file.path, file.shape))


def _read_csv(file: DeckFile) -> Loaded:
    from everyhand._sources.sheet_or_list import read_cells
    from everyhand._sources.sheets.rows import read_rows

    text = file.text()
    return Loaded(read_cells(read_rows(text, file.path), file.path, file.shape, text))


def _read_workbook(file: DeckFile) -> Loaded:
    from everyhand._sources.sheet_or_list import read_cells
    from everyhand._sources.sheets.workbook import workbook_rows

    sheet = None if file.shape.sheet is None else str(file.shape.sheet)
    rows, notes = workbook_rows(within_limit(file.content, file.path), file.path, sheet)
    deck = read_cells(rows, file.path, replace(file.shape, sheet=None))
    name = deck.name if sheet is None else f"{deck.name} {sheet}"
    return Loaded(replace(deck, name=name, notes=(*notes, *deck.notes)))


def _read_toml(file: DeckFile) -> Loaded:
    from everyhand._sources.toml import read_toml

    within = None if file.within is None else _extended(file.within, file.path)
    load_base = partial(file.load, folder=file.path.parent, within=within)
    folder = None if within is None else file.path.parent
    return read_toml(file.text(), file.path, file.shape, load_base, folder)


def _read_save(file: DeckFile) -> Loaded:
    from everyhand._sources.saves import load_save, parse_save

    # A save on disk is read afresh, under the limits for saves.
    loaded = parse_save(file.content, file.path) if file.within is None else load_save(file.path)
    return loaded.with_deck(file.shape.refused_by(loaded.deck))


READERS: dict[str, Callable[[DeckFile], Loaded]] = {
    ".txt": _read_list,
    ".csv": _read_csv,
    ".tsv": _read_csv,
    ".xlsx": _read_workbook,
    ".toml": _read_toml,
    ".jkr": _read_save,
    **dict.fromkeys((".dek", ".cod", ".dck", ".ydk"), _read_list),
}
SUFFIXES = tuple(READERS)


def read_file(file: DeckFile) -> Loaded:
    suffix = _checked_suffix(file)
    loaded = READERS[suffix](file)
    # The advice to list cards does not suit a save, which only the game writes.
    if not loaded.deck.cards and suffix != ".jkr":
        raise no_cards(file.path)
    return loaded


def _checked_suffix(file: DeckFile) -> str:
    path = file.path
    suffix = _SAME_FORMAT.get(path.suffix.lower(), path.suffix.lower())
    is_workbook = suffix in _OTHER_WORKBOOKS or file.content.startswith(_WORKBOOK_STARTS)
    if is_workbook and suffix != ".xlsx":
        raise InputError(f"{path} is a workbook; save it as .xlsx or CSV, and name that file")
    if suffix not in (".jkr", ".toml"):
        from everyhand._sources.foreign import check_start

        check_start(file.content, path)
    if suffix not in READERS:
        raise InputError(f"{path} is no kind of deck file; its name must end in {either(SUFFIXES)}")
    return suffix


def _extended(within: tuple[Path, ...], path: Path) -> tuple[Path, ...]:
    if path.resolve() in within:
        raise InputError(f"{path} is built on itself; name another deck")
    if len(within) >= _LONGEST_CHAIN:
        raise InputError(f"over {_LONGEST_CHAIN} files are built on one another; merge some")
    return (*within, path.resolve())
