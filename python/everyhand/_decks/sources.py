"""Works out what kind of thing a deck's source is, and loads it."""

import os
import re
from os import PathLike
from pathlib import Path

from everyhand._decks.deck import Deck, DeckSource
from everyhand._decks.named import NAMES, Shape, named_deck
from everyhand._errors import InputError, quoted
from everyhand._files import as_path
from everyhand._notation import read_cards
from everyhand._values import near_miss, plain_name

SUFFIXES = (".txt", ".csv", ".tsv", ".toml", ".jkr")

# The files that led to a source, or None where it may lead to no file.
Within = tuple[Path, ...] | None

_LAST_SAVE = "last-save"
_PATH_SIGN = re.compile(r"[/\\]|\.[a-z]\w*$", re.IGNORECASE)


def load(source: DeckSource, shape: Shape, folder: Path = Path(), within: Within = ()) -> Deck:
    """Relative paths start at `folder`."""
    if isinstance(source, Deck):
        return shape.refused_by(source)
    if within is None:
        return _without_files(source, shape)
    if isinstance(source, PathLike):
        return _file(folder / as_path(source), shape, within)
    if not isinstance(source, str):
        return shape.refused_by(_listed(source))
    if deck := named_deck(source, shape):
        return deck
    if plain_name(source) == plain_name(_LAST_SAVE):
        from everyhand._decks.saves import last_save

        return _file(last_save(), shape, within)
    path = folder / os.path.expanduser(source.replace("\0", "\ufffd"))  # noqa: PTH111
    # Unlike Path's, these tests allow text that is too long to be a path.
    exists = bool(source) and os.path.lexists(path)
    if exists and not os.path.isdir(path):  # noqa: PTH112
        return _file(path, shape, within)
    try:
        deck = _listed(source)
    except InputError as error:
        if not exists and not _PATH_SIGN.search(source):
            raise _unknown(source, path) or error from None
        return _file(path, shape, within)
    return shape.refused_by(deck)


def _without_files(source: DeckSource, shape: Shape) -> Deck:
    if isinstance(source, str):
        if deck := named_deck(source, shape):
            return deck
        if plain_name(source) == plain_name(_LAST_SAVE) or _PATH_SIGN.search(source):
            raise InputError(
                f"{quoted(source)} is another file, which is not opened from here; "
                "list the cards, as everyhand deck --out FILE.toml does"
            )
        if guess := near_miss(source, NAMES):
            raise InputError(f"unknown deck {quoted(source)}; did you mean {guess}?")
    return shape.refused_by(_listed(source))


def _file(path: Path, shape: Shape, within: tuple[Path, ...]) -> Deck:
    from everyhand._decks.files.reading import read_deck

    return read_deck(path, shape, within)


def _listed(source: DeckSource) -> Deck:
    if not (cards := read_cards(source)):  # type: ignore[arg-type]
        raise InputError("the deck has no cards; name a deck or list some, such as 'As Kh'")
    return Deck(tuple(cards))


def _unknown(source: str, path: Path) -> InputError | None:
    """The error for text that was more likely meant as a name than as cards."""
    names = [*NAMES, _LAST_SAVE]
    if guess := similar_file(path) or near_miss(source, names):
        return InputError(f"unknown deck {quoted(source)}; did you mean {guess}?")
    if re.fullmatch(r"[a-z][a-z_-]{3,}", source, re.IGNORECASE) and source[1:].islower():
        return InputError(
            f"{quoted(source)} is no deck, file or list of cards; the decks are {', '.join(names)}"
        )
    return None


def similar_file(path: Path) -> Path | None:
    """The deck file that a path to nothing was probably meant to name."""
    try:
        files = sorted(file for file in path.parent.iterdir() if file.suffix.lower() in SUFFIXES)
    except (OSError, ValueError):
        return None
    # Suffixes are left out, or they would make all short names look alike.
    by_stem = {file.stem: file for file in files if file != path}
    return by_stem.get(near_miss(path.stem, by_stem) or "")
