"""The table of `holdem hand`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from everyhand._errors import InputError, quoted
from everyhand._tables.keyed import KeyedTable
from everyhand._tables.view import View
from everyhand.holdem._hand.naming import CATEGORIES


@dataclass(frozen=True, slots=True)
class HandRow:
    """One hand on one board. Before the flop, all that follows `category` is None."""

    cards: str
    board: str
    street: str
    starting_hand: str
    name: str
    category: str
    best_five: str | None = None
    grade: str | None = None
    strength: float | None = None
    worse: float | None = None
    tied: float | None = None
    better: float | None = None
    nuts: str | None = None
    nuts_holdings: str | None = None
    nuts_combos: int | None = None
    possible_categories: str | None = None
    holdings: int | None = None
    holdings_royal_flush: int | None = None
    holdings_straight_flush: int | None = None
    holdings_four_of_a_kind: int | None = None
    holdings_full_house: int | None = None
    holdings_flush: int | None = None
    holdings_straight: int | None = None
    holdings_three_of_a_kind: int | None = None
    holdings_two_pair: int | None = None
    holdings_pair: int | None = None
    holdings_high_card: int | None = None


class HandTable(KeyedTable[HandRow, int]):
    """One row, which is `table[0]`. A folder of saved tables has a row for each."""

    _kind = "hand"
    _row_type = HandRow
    _types: ClassVar = {
        **dict.fromkeys(["cards", "board", "street", "starting_hand"], "string"),
        **dict.fromkeys(["name", "category", "best_five", "grade"], "string"),
        **dict.fromkeys(["strength", "worse", "tied", "better"], "float64"),
        "nuts": "string",
        "nuts_holdings": "string",
        "nuts_combos": "int32",
        "possible_categories": "string",
        "holdings": "int32",
        **{f"holdings_{category}": "int32" for category in reversed(CATEGORIES)},
    }

    def _matching(self, key: object) -> list[HandRow]:
        if not isinstance(key, int):
            raise InputError(f"the table has no row for {quoted(key)}; the first is table[0]")
        return self._at(key)

    def _views(self) -> Iterator[View]:
        from everyhand.holdem._hand.views import view

        return map(view, self)
