"""The table of `holdem hand`."""

from collections.abc import Iterator
from dataclasses import dataclass

from everyhand._base.errors import InputError, quoted
from everyhand._tables.columns import Int32
from everyhand._tables.table import KeyedTable
from everyhand._tables.view import View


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
    nuts_combos: Int32 | None = None
    possible_categories: str | None = None
    holdings: Int32 | None = None
    holdings_royal_flush: Int32 | None = None
    holdings_straight_flush: Int32 | None = None
    holdings_four_of_a_kind: Int32 | None = None
    holdings_full_house: Int32 | None = None
    holdings_flush: Int32 | None = None
    holdings_straight: Int32 | None = None
    holdings_three_of_a_kind: Int32 | None = None
    holdings_two_pair: Int32 | None = None
    holdings_pair: Int32 | None = None
    holdings_high_card: Int32 | None = None


class HandTable(KeyedTable[HandRow, int]):
    """One row, which is `table[0]`. A folder of saved tables has a row for each."""

    _kind = "hand"
    _row_type = HandRow

    def _matching(self, key: object) -> list[HandRow]:
        if not isinstance(key, int):
            raise InputError(f"the table has no row for {quoted(key)}; the first is table[0]")
        return self._at(key)

    def _views(self) -> Iterator[View]:
        from everyhand.holdem._commands.hand.view import view

        return map(view, self)
