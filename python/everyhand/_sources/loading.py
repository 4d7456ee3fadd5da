"""Works out what kind of thing a deck's source is, and loads it."""

import os
import re
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path

from everyhand._base.errors import Fix, InputError, quoted
from everyhand._base.files import as_path
from everyhand._base.values import near_miss, plain_name
from everyhand._base.wording import either
from everyhand._cards.deck import Deck, DeckSource
from everyhand._cards.notation import read_cards
from everyhand._sources.loaded import Loaded
from everyhand._sources.named import NAMES, Shape, named_deck
from everyhand._sources.text import decoded, first_bytes, similar_file, within_limit

SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".toml", ".jkr")

# The files that led to a source, or None where it may lead to no file.
Within = tuple[Path, ...] | None

_LAST_SAVE = "last-save"
_STANDARD_BACKS = (
    *("red", "blue", "yellow", "green", "black", "magic"),
    *("nebula", "ghost", "zodiac", "painted", "anaglyph", "plasma"),
)
_LONGEST_CHAIN = 16
_SAME_FORMAT = {".dec": ".txt", ".mwdeck": ".txt", ".xlsm": ".xlsx"}
_WORKBOOK_SUFFIXES = (".xlsb", ".xls", ".ods", ".numbers")
# A zip archive, and the container of Excel before 2007.
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PATH_SIGN = re.compile(r"[/\\]|\.[a-z]\w*$", re.IGNORECASE)


def load(source: DeckSource, shape: Shape, folder: Path = Path(), within: Within = ()) -> Loaded:
    """Relative paths start at `folder`."""
    if isinstance(source, Deck):
        return _unshaped(Loaded.of(source), shape)
    if within is None:
        return Loaded(_without_files(source, shape))
    if isinstance(source, PathLike):
        return _read_file(folder / as_path(source), shape, within)
    if not isinstance(source, str):
        return Loaded(shape.refused_by(_listed(source)))
    if deck := named_deck(source, shape):
        return Loaded(deck)
    if plain_name(source) == plain_name(_LAST_SAVE):
        from everyhand._sources.saves import last_save

        return _read_file(last_save(), shape, within)
    path = folder / os.path.expanduser(source.replace("\0", "\ufffd"))  # noqa: PTH111
    # Unlike Path's, these tests allow text that is too long to be a path.
    exists = bool(source) and os.path.lexists(path)
    if exists and not os.path.isdir(path):  # noqa: PTH112
        return _read_file(path, shape, within)
    try:
        deck = _listed(source)
    except InputError as error:
        if not exists and not _is_path(source):
            raise _unknown(source, path) or error from None
        return _read_file(path, shape, within)
    return Loaded(shape.refused_by(deck))


def _unshaped(loaded: Loaded, shape: Shape) -> Loaded:
    return loaded.with_deck(shape.refused_by(loaded.deck))


def _without_files(source: DeckSource, shape: Shape) -> Deck:
    if isinstance(source, str):
        if deck := named_deck(source, shape):
            return deck
        if plain_name(source) == plain_name(_LAST_SAVE) or _is_path(source):
            raise InputError(
                f"{quoted(source)} is another file, which is not opened from here",
                "list the cards",
                Fix("have everyhand deck {} list them", "out", "FILE.toml"),
            )
        if guess := near_miss(source, NAMES):
            raise InputError(f"unknown deck {quoted(source)}; did you mean {guess}?")
    return shape.refused_by(_listed(source))


def _is_path(source: str) -> bool:
    """A name in a list may have a slash in it, as in `4 Fire // Ice`."""
    is_list = re.match(r'["{]|[0-9]+x? ', source) and not source.lower().endswith(SUFFIXES)
    return not is_list and "\n" not in source and _PATH_SIGN.search(source) is not None


def _listed(source: DeckSource) -> Deck:
    # Only a count and a space can start a name, and most lists of cards have none.
    if isinstance(source, str) and re.search(r"[0-9][x\u00d7]?\s| x[0-9]", source, re.IGNORECASE):
        from everyhand._sources.trading import read_names

        is_name = not source.lower().endswith(SUFFIXES) and not source.startswith(('"', "{"))
        names = read_names(source, lambda _: nullcontext(), is_typed=True) if is_name else None
        if names and names.cards:
            return Deck(names.cards, notes=names.notes("The list"))
    if not (cards := read_cards(source)):  # type: ignore[arg-type]
        raise InputError("the deck has no cards; name a deck or list some, such as 'As Kh'")
    return Deck(tuple(cards))


def _unknown(source: str, path: Path) -> InputError | None:
    """The error for text that was more likely meant as a name than as cards."""
    names = [*NAMES, _LAST_SAVE]
    if (back := plain_name(source).removesuffix("deck")) in _STANDARD_BACKS:
        if back == "plasma":
            fix = Fix("use the standard deck, and give {}", "plasma")
        else:
            fix = Fix(
                "use the standard deck, and give any changes as options, such as {}", "discards"
            )
        return InputError(f"Balatro's {back.title()} Deck has the standard cards", fix)
    if guess := similar_file(path, SUFFIXES) or near_miss(source, names):
        return InputError(f"unknown deck {quoted(source)}; did you mean {guess}?")
    if re.fullmatch(r"[a-z][a-z_-]{3,}", source, re.IGNORECASE) and source[1:].islower():
        return InputError(
            f"{quoted(source)} is no deck, file or list of cards; the decks are {', '.join(names)}"
        )
    return None


def _read_file(path: Path, shape: Shape, within: tuple[Path, ...]) -> Loaded:
    content = first_bytes(path, SUFFIXES)
    if _checked_suffix(content, path) == ".jkr":
        from everyhand._sources.saves import load_save

        return _unshaped(load_save(path), shape)
    return _from_bytes(content, path, shape, within)


def parse_file(content: bytes, name: Path) -> Loaded:
    """Loads a file that is not on disk and may name none that is."""
    if _checked_suffix(content, name) == ".jkr":
        from everyhand._sources.saves import parse_save

        return parse_save(content, name)
    return _from_bytes(content, name, Shape(), None)


def _checked_suffix(content: bytes, path: Path) -> str:
    suffix = _SAME_FORMAT.get(path.suffix.lower(), path.suffix.lower())
    if suffix != ".xlsx" and (suffix in _WORKBOOK_SUFFIXES or content.startswith(_WORKBOOK_STARTS)):
        raise InputError(f"{path} is a workbook; save it as .xlsx or CSV, and name that file")
    if suffix not in SUFFIXES:
        raise InputError(f"{path} is no kind of deck file; its name must end in {either(SUFFIXES)}")
    return suffix


def _from_bytes(content: bytes, path: Path, shape: Shape, within: Within) -> Loaded:
    suffix = _checked_suffix(content, path)
    if suffix == ".toml":
        from everyhand._sources.toml import read_toml

        chain = None if within is None else _extended(within, path)
        load_part = partial(load, folder=path.parent, within=chain)
        loaded = read_toml(decoded(content, path), path, shape, load_part)
    elif suffix == ".txt":
        from everyhand._sources.lists import read_list

        loaded = Loaded(read_list(decoded(content, path), path, shape))
    else:
        from everyhand._sources.sheets.reading import read_sheet
        from everyhand._sources.sheets.rows import read_rows

        if suffix == ".xlsx":
            from everyhand._sources.sheets.workbook import workbook_rows

            rows, notes = workbook_rows(within_limit(content, path), path)
        else:
            rows, notes = read_rows(decoded(content, path), path), []
        deck = read_sheet(rows, path, shape)
        loaded = Loaded(replace(deck, notes=(*notes, *deck.notes)))
    if not loaded.deck.cards:
        raise InputError(f"{path} holds no cards; list some, such as As Kh")
    return loaded


def _extended(within: tuple[Path, ...], path: Path) -> tuple[Path, ...]:
    if path.resolve() in within:
        raise InputError(f"{path} is built on itself; name another deck")
    if len(within) >= _LONGEST_CHAIN:
        raise InputError(f"over {_LONGEST_CHAIN} files are built on one another; merge some")
    return (*within, path.resolve())
