"""Saves a deck as a file that reads back the same."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from everyhand._base.errors import InputError
from everyhand._base.files import check_writable, write_whole
from everyhand._cards.card import printed
from everyhand._cards.deck import Deck
from everyhand._cards.rules import SettledRules
from everyhand._sources.options import RULE_FIELDS
from everyhand._sources.rule_text import rules_text


def save_deck(deck: Deck, path: Path) -> str | None:
    """Writes the file, and returns a note if its kind cannot keep all of the deck."""
    suffix = path.suffix.lower()
    check_target(path)
    if suffix not in WRITERS:
        raise InputError(f"cannot save a deck as {path}; end its name in {' or '.join(WRITERS)}")
    if not deck.cards:
        raise InputError(f"cannot save {path}: the deck has no cards; add some")
    text = _text(deck, suffix)
    if suffix != ".toml" and path.exists():
        from everyhand._sources.overwriting import check_nothing_lost

        check_nothing_lost(path, text, lambda old: _text(old, suffix))
    write_whole(path, text.encode(errors="replace"))
    defaults = {"draw": deck.draw, "hand size": deck.hand_size, "pays": deck._pays}
    lost = [name for name, value in defaults.items() if value]
    if suffix == ".toml" or not lost:
        return None
    return f"A {suffix} file keeps cards and rules; save as .toml to keep the {' and '.join(lost)}."


def _text(deck: Deck, suffix: str) -> str:
    return "".join(f"{line}\n" for line in WRITERS[suffix](deck))


def check_target(path: Path) -> None:
    check_writable(path)
    if ".jkr" in (path.suffix.lower(), path.resolve().suffix.lower()):
        raise InputError(f"{path} is a Balatro save, which is never written; choose another name")


def _by_rank(deck: Deck) -> Iterator[str]:
    yield from filter(None, [deck._scheme.text])
    for _, cards in groupby(deck.cards, key=lambda card: card.name or card.rank):
        yield printed(cards, in_full=True)


def _list(deck: Deck) -> Iterator[str]:
    from everyhand._sources.sheets.rows import has_header

    if rules := rules_text(deck.rules):
        yield f"rules = {rules}"
    # Without its count, a card named "Title" would be taken for a sheet's header.
    yield from (line + "*1" * (line[0] == '"' and has_header(line)) for line in _by_rank(deck))


def _sheet(deck: Deck, separator: str) -> Iterator[str]:
    from everyhand._sources.sheets.writing import sheet_text

    yield sheet_text(deck, separator).removesuffix("\n")


def _toml(deck: Deck) -> Iterator[str]:
    import tomli_w

    settled = SettledRules.of(replace(deck.rules, order=None))
    options = {
        "name": deck.name if deck.name.strip() else None,
        # A list is always cards, whereas a single text might name a file.
        "deck": list(_by_rank(deck)),
        **{key: getattr(deck.rules, field) for key, field in RULE_FIELDS.items()},
        "order": deck.rules.order and list(map(str, deck.rules.order)),
        "define": [f"{name}={text}" for name, text in settled.define] or None,
        "category": [f"{name}={text}" for name, text in settled.categories] or None,
        "deal": dict(settled.deal) or None,
        "question": [f"{name}={text}" if name else text for name, text in deck._questions] or None,
        "pay": {name: str(p) if p % 1 else int(p) for name, p in deck._pays} or None,
        "redraw": deck._redraw or None,
        "hand-size": deck.hand_size,
        "draw": deck.draw[0] if deck.draw and len(deck.draw) == 1 else deck.draw or None,
    }
    yield tomli_w.dumps({k: value for k, value in options.items() if value is not None}).rstrip()


WRITERS: dict[str, Callable[[Deck], Iterator[str]]] = {
    ".txt": _list,
    ".csv": lambda deck: _sheet(deck, ","),
    ".tsv": lambda deck: _sheet(deck, "\t"),
    ".toml": _toml,
}
