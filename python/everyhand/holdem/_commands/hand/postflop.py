"""The columns of `hand` that need a board: the grade, the other holdings and the nuts."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from everyhand import _core
from everyhand._cards.scheme import RANKS
from everyhand.holdem._cards import DECK, HOLDINGS, as_text
from everyhand.holdem._commands.hand.rows import HandRow
from everyhand.holdem._holdings import Standing, strengths_on, without
from everyhand.holdem._naming import CATEGORIES, best_five, name_of


def on_board(row: HandRow, cards: bytes, board: bytes) -> HandRow:
    standing, nuts = Standing.of(cards, board), Nuts.on(board)
    holdings = sum(standing)
    allowed = [name for name, count in _by_category(board, board).items() if count]
    others: dict[str, Any] = {
        f"holdings_{name}": count for name, count in _by_category(board, cards + board).items()
    }
    return replace(
        row,
        best_five=as_text(best_five(cards, board)),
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
    found = np.searchsorted(_core.HOLDEM_FLOORS, strengths_on(board)[without(seen)], "right") - 1
    counts = np.bincount(found, minlength=len(CATEGORIES))
    return {str(category): int(counts[category]) for category in CATEGORIES}


class Nuts(NamedTuple):
    """The best hand that a board allows, and the holdings that make it."""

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
