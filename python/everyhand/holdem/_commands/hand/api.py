"""`holdem.hand`."""

from everyhand._cards.notation import Cards
from everyhand.holdem._cards import (
    STREETS,
    check_distinct,
    codes,
    read_board,
    read_holding,
    starting_hand,
)
from everyhand.holdem._commands.hand.rows import HandRow
from everyhand.holdem._commands.hand.table import HandTable
from everyhand.holdem._naming import category_with, name_of


def hand(cards: Cards, board: Cards | None = None) -> HandTable:
    """Names a hand, and compares it with every other holding that the board allows.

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
    if shared:
        # It loads numpy.
        from everyhand.holdem._commands.hand.postflop import on_board

        row = on_board(row, own, common)
    return HandTable([row], method="exact")
