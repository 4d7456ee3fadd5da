"""The columns of `holdem hand`."""

from dataclasses import dataclass

from everyhand._tables.columns import Int32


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
