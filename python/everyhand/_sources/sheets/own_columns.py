"""Reads the columns that everyhand itself writes."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from everyhand._base.errors import Fix, InputError, quoted
from everyhand._cards.card import JOKER, PLAIN_CARDS, STONE, Card, Traits, card_of, with_modifier
from everyhand._cards.notation import read_cards
from everyhand._cards.scheme import USUAL, Scheme
from everyhand._sources.rule_text import read_rules
from everyhand._sources.sheets.cells import Row, label_in, read_count
from everyhand._sources.sheets.columns import Columns
from everyhand._sources.sheets.entries import Entry, Sheet
from everyhand._sources.sheets.headings import PRINTED

_SEVERAL = "the rows have different {}, as if from several decks; keep one deck's rows"


def read_settings(columns: Columns, sheet: Sheet) -> None:
    """Takes the columns `rules` and `scheme`, unless they hold a card's own text."""
    by_heading = {column.heading.lower(): column for column in columns.all}
    if {"cards", "rules", "draw", "category", "total"} <= set(by_heading):
        raise InputError(
            "this is a table of odds, not a deck",
            Fix("save the deck with everyhand deck {}", "out", "FILE.csv"),
        )
    if (rules := by_heading.get("rules")) and rules.mostly(_starts_with_rule_set):
        _settle(sheet, rules=rules.filled)
        for column in filter(None, [rules, by_heading.get("deck")]):
            column.role = "settings"
    if (scheme := by_heading.get("scheme")) and scheme.mostly(_is_scheme):
        _settle(sheet, schemes=scheme.filled)
        scheme.role = "settings"


def _starts_with_rule_set(cell: str) -> bool:
    with suppress(InputError):
        return bool(read_rules(cell.split()[0]))
    return False


def _is_scheme(cell: str) -> bool:
    return cell.startswith(("{ranks=", "{suits="))


def _settle(sheet: Sheet, rules: Sequence[str] = (), schemes: Sequence[str] = ()) -> None:
    for text in rules:
        if sheet.rules not in (None, found := read_rules(text)):
            raise InputError(_SEVERAL.format("rules"))
        sheet.rules = found
    for text in schemes:
        if sheet.scheme not in (None, scheme := Scheme.parse(text)):
            raise InputError(_SEVERAL.format("ranks or suits"))
        sheet.scheme = scheme


def read_printed(rows: list[Row], sheet: Sheet) -> None:
    """The rows of `everyhand deck --format csv`, in which a name is never a comment or a total."""
    records = [(line, dict(zip(PRINTED, cells + [""] * 8, strict=False))) for line, cells in rows]
    for line, cells in records:
        with sheet.at(line):
            _settle(sheet, *([cells[key]] * bool(cells[key]) for key in ("rules", "scheme")))
    scheme = sheet.scheme = sheet.scheme or USUAL
    for line, cells in records:
        with sheet.at(line):
            card, count = _printed_card(cells, scheme), read_count(cells["count"])
            copies = Counter(c.full_text for c in _details(cells["details"], card, scheme))
            if len(copies) > 1 and copies.total() != count:
                raise InputError(
                    f"the count is {count:,}, but the details list {copies.total():,}; fix one"
                )
        for text, listed in copies.items():
            sheet.entries.append(Entry(line, listed if len(copies) > 1 else count, card=text))


def _printed_card(cells: dict[str, str], scheme: Scheme) -> Card:
    text = cells["card"]
    rank = scheme.rank(label_in(cells["rank"])) if cells["rank"] else None
    suit = scheme.suit(cells["suit"]) if cells["suit"] else None
    if text in (JOKER, STONE):
        return Card(text)
    if rank and suit:
        card = card_of(Traits(rank, suit, scheme=scheme))
        listed = read_cards(text, scheme=scheme) if text else [card]
        if [other.labels for other in listed] != [card.labels]:
            raise InputError(
                f"the card is {quoted(text)}, but its rank and suit say {card}; fix one"
            )
        return listed[0]
    if not text:
        raise InputError("the row names no card; add one, or delete the row")
    if not (rank or suit) and scheme == USUAL and text in PLAIN_CARDS:
        return Card(text)
    name = text.rpartition(":rank=" if rank else ":suit=")[0] if rank or suit else text
    card = card_of(Traits(rank, suit, name or text, scheme=scheme))
    return with_modifier(card, "wild") if rank and text.endswith(":wild") else card


def _details(text: str, card: Card, scheme: Scheme) -> list[Card]:
    copies = read_cards(text, scheme=scheme) or [card]
    if any(copy != card for copy in copies):
        raise InputError(f"the card is {quoted(card)}, but its details say {quoted(text)}; fix one")
    return copies
