"""`holdem.hand`."""

from dataclasses import replace
from typing import Any

from everyhand import _core
from everyhand._cards.notation import Cards
from everyhand.holdem._cards import (
    STREETS,
    check_distinct,
    codes,
    read_board,
    read_holding,
    spelt,
    starting_hand,
)
from everyhand.holdem._commands.hand.naming import CATEGORIES, best_five, category_with, name_of
from everyhand.holdem._commands.hand.table import HandRow, HandTable


def hand(cards: Cards, board: Cards | None = None) -> HandTable:
    """Names a hand, and sets it against every other holding that the board allows.

    Args:
        cards: The player's two cards.
        board: Three to five cards. Without one, the row only names the starting hand.
    """
    held, shared = read_holding(cards), read_board(board)
    check_distinct({"the hand": held, "the board": shared})
    own, common = codes(held), codes(shared)
    row = HandRow(
        cards=" ".join(held),
        board=" ".join(shared),
        street=STREETS[len(shared)],
        starting_hand=starting_hand(*own),
        name=name_of(own, common),
        category=str(category_with(own, common)),
    )
    return HandTable([_on_board(row, own, common) if shared else row], method="exact")


def _on_board(row: HandRow, cards: bytes, board: bytes) -> HandRow:
    from everyhand.holdem._commands.hand.grade import Standing
    from everyhand.holdem._commands.hand.nuts import Nuts

    standing, nuts = Standing.of(cards, board), Nuts.on(board)
    holdings = sum(standing)
    allowed = [name for name, count in _by_category(board, board).items() if count]
    others: dict[str, Any] = {
        f"holdings_{name}": count for name, count in _by_category(board, cards + board).items()
    }
    return replace(
        row,
        best_five=spelt(best_five(cards, board)),
        grade=standing.grade,
        strength=standing.strength,
        worse=standing.worse / holdings,
        tied=standing.tied / holdings,
        better=standing.better / holdings,
        nuts=nuts.name,
        nuts_holdings=nuts.holdings,
        nuts_combos=nuts.combos,
        possible_categories=" ".join(reversed(allowed)),
        holdings=holdings,
        **others,
    )


def _by_category(board: bytes, seen: bytes) -> dict[str, int]:
    """How many of the holdings that use no seen card make each category."""
    import numpy as np

    from everyhand.holdem._commands.hand.holdings import strengths_on, without

    found = np.searchsorted(_core.HOLDEM_FLOORS, strengths_on(board)[without(seen)], "right") - 1
    counts = np.bincount(found, minlength=len(CATEGORIES))
    return {str(category): int(counts[category]) for category in CATEGORIES}
