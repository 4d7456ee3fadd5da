"""Saves a deck as a file that reads back the same."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path

from everyhand._cards import printed
from everyhand._decks.deck import Deck
from everyhand._decks.options import RULE_FIELDS
from everyhand._errors import InputError
from everyhand._files import check_writable, write_whole
from everyhand._rules import given


def save_deck(deck: Deck, path: Path) -> str | None:
    """Writes the file, and returns a note if its kind cannot keep all of the deck."""
    suffix = path.suffix.lower()
    check_target(path)
    if suffix not in WRITERS:
        raise InputError(f"cannot save a deck as {path}; end its name in {' or '.join(WRITERS)}")
    if not deck.cards:
        raise InputError(f"cannot save {path}: the deck has no cards; add some")
    write_whole(
        path, "".join(f"{line}\n" for line in WRITERS[suffix](deck)).encode(errors="replace")
    )
    defaults = {"rules": given(deck.rules), "draw": deck.draw, "hand size": deck.hand_size}
    lost = [name for name, value in defaults.items() if value]
    if suffix == ".toml" or not lost:
        return None
    return f"A {suffix} file keeps only cards; save as .toml to keep the {' and '.join(lost)} too."


def check_target(path: Path) -> None:
    check_writable(path)
    if ".jkr" in (path.suffix.lower(), path.resolve().suffix.lower()):
        raise InputError(f"{path} is a Balatro save, which is never written; choose another name")


def _by_rank(deck: Deck) -> Iterator[str]:
    return (printed(cards) for _, cards in groupby(deck.cards, key=lambda card: card.rank))


def _sheet(deck: Deck, separator: str) -> Iterator[str]:
    yield f"card{separator}count"
    yield from (f"{card}{separator}{count}" for card, count in Counter(deck.cards).items())


def _toml(deck: Deck) -> Iterator[str]:
    if deck.name.strip():
        yield f"name = {_value(deck.name)}"
    # A list is always cards, whereas a single text might name a file.
    yield from ("deck = [", *(f'    "{cards}",' for cards in _by_rank(deck)), "]")
    options = {key: getattr(deck.rules, field) for key, field in RULE_FIELDS.items()}
    if options["order"] is not None:
        options["order"] = list(map(str, options["order"]))
    options["hand-size"] = deck.hand_size
    options["draw"] = deck.draw[0] if deck.draw and len(deck.draw) == 1 else deck.draw or None
    yield from (f"{key} = {_value(value)}" for key, value in options.items() if value is not None)


def _value(value: object) -> str:
    """These values are the same in JSON as in TOML, which only forbids one more character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


WRITERS: dict[str, Callable[[Deck], Iterator[str]]] = {
    ".txt": _by_rank,
    ".csv": lambda deck: _sheet(deck, ","),
    ".tsv": lambda deck: _sheet(deck, "\t"),
    ".toml": _toml,
}
