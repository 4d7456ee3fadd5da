"""The best hand that a board allows, and the holdings that make it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from everyhand._cards.card import RANKS
from everyhand.holdem._cards import DECK, HOLDINGS
from everyhand.holdem._commands.hand.holdings import strengths_on, without
from everyhand.holdem._commands.hand.naming import name_of


class Nuts(NamedTuple):
    name: str
    holdings: str
    combos: int

    @classmethod
    def on(cls, board: bytes) -> "Nuts":
        strengths = strengths_on(board)
        best = strengths == strengths.max()
        name = name_of(bytes(HOLDINGS[best.argmax()]), board)
        return cls(name, ", ".join(_briefly(best, without(board))), int(best.sum()))


def _briefly(chosen: NDArray[np.bool_], live: NDArray[np.bool_]) -> Iterator[str]:
    """Names the chosen holdings by the widest families that have no other live member."""
    left, others = chosen.copy(), live & ~chosen
    for name, members in _families(chosen):
        if (members & left).any() and not (members & others).any():
            left &= ~members
            yield name
        if not left.any():
            return


def _families(chosen: NDArray[np.bool_]) -> Iterator[tuple[str, NDArray[np.bool_]]]:
    high, low = np.array(HOLDINGS).T
    pairs = [HOLDINGS[index] for index in np.flatnonzero(chosen)[::-1]]
    cards = sorted({card for pair in pairs for card in pair}, reverse=True)
    yield "any two cards", np.ones_like(chosen)
    for rank in dict.fromkeys(card // 4 for card in cards):
        yield f"any {RANKS[rank]}", (high // 4 == rank) | (low // 4 == rank)
    for card in cards:
        yield f"{DECK[card]} with any card", (high == card) | (low == card)
    for first, second in dict.fromkeys((first // 4, second // 4) for first, second in pairs):
        yield RANKS[first] + RANKS[second], (high // 4 == first) & (low // 4 == second)
    for first, second in pairs:
        yield DECK[first] + DECK[second], (high == first) & (low == second)
