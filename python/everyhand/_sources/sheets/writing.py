"""Writes a deck as a sheet."""

import csv
import io
from collections import Counter
from contextlib import suppress
from pathlib import Path

from everyhand._base.errors import InputError
from everyhand._base.wording import spreadsheet_text
from everyhand._cards.card import Card, Value, changed, printed_deck
from everyhand._cards.deck import Deck
from everyhand._sources.named import Shape
from everyhand._sources.rule_text import rules_text
from everyhand._sources.sheets.cells import number_text
from everyhand._sources.sheets.reading import read_sheet
from everyhand._sources.sheets.rows import read_rows


def sheet_text(deck: Deck, separator: str) -> str:
    """Each detail has a column, unless that would read back as something else."""
    by_text = {card.full_text: card for card in deck.cards}
    copies = Counter(card.full_text for card in deck.cards)
    settings = {"rules": rules_text(deck.rules), "scheme": deck.scheme.text}
    spread = [_cells(by_text[text], count) | settings for text, count in copies.items()]
    with suppress(InputError):
        text = _text(spread, separator)
        found = read_sheet(read_rows(text, Path()), Path(), Shape())
        if _whole(found) == _whole(deck):
            return text
    return _text([{"card": text, "count": n, **settings} for text, n in copies.items()], separator)


def _whole(deck: Deck) -> tuple[str, str]:
    return printed_deck(deck.cards, in_full=True), rules_text(deck.rules)


def _cells(card: Card, count: int) -> dict[str, Value]:
    face = changed(card, tags=(), attributes=()).full_text
    title: dict[str, Value] = {"card": face}
    if card.name and face.startswith('"'):
        rank, suit = card.labels
        if not card.modifiers:
            title = {"name": card.name, "rank": rank or "", "suit": suit or ""}
    elif card.name:
        title = {
            "card": changed(card, name=None, tags=(), attributes=()).full_text,
            "name": card.name,
        }
    return {**title, "count": count, "tags": " ".join(card.tags), **card.attributes}


def _text(rows: list[dict[str, Value]], separator: str) -> str:
    filled = dict.fromkeys(key for row in rows for key, value in row.items() if value != "")
    first, last = ("card", "name", "rank", "suit", "count", "tags"), ("rules", "scheme")
    # A card's attributes keep their order, and the fullest row shows the most of it.
    middle = [key for row in sorted(rows, key=len, reverse=True) for key in row if key not in last]
    header = [key for key in dict.fromkeys([*first, *middle, *last]) if key in filled]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerow(map(_cell, header))
    writer.writerows([_cell(row.get(key, "")) for key in header] for row in rows)
    return text.getvalue()


def _cell(value: Value) -> str:
    if not isinstance(value, str):
        return number_text(value)
    return spreadsheet_text(value)
