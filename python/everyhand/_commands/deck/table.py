"""The table of `deck`."""

from collections.abc import Iterator
from typing import Any

from everyhand._tables.deck_listing import DeckRow, deck_views
from everyhand._tables.table import Table
from everyhand._tables.view import View


def _add_details_and_scheme(columns: dict[str, list[Any]]) -> dict[str, list[Any]]:
    return columns | dict.fromkeys(["details", "scheme"], [None] * len(columns["card"]))


class DeckTable(Table[DeckRow]):
    """A row for each distinct card, in the deck's order. It prints as a rank-by-suit grid."""

    _kind = "deck"
    _row_type = DeckRow
    _upgrades = (_add_details_and_scheme,)

    def _views(self) -> Iterator[View]:
        """A table that is read from a folder holds several decks."""
        rows: dict[str, DeckRow] = {}
        for row in self:
            last = next(reversed(rows.values()), row)
            if row.card in rows or (last.deck, last.rules) != (row.deck, row.rules):
                yield from deck_views(list(rows.values()))
                rows = {}
            rows[row.card] = row
        if rows:
            yield from deck_views(list(rows.values()))
