"""The cards of one hand."""

from random import Random
from typing import NamedTuple

from everyhand._cards.card import Card
from everyhand.holdem._cards import DECK


class Deal(NamedTuple):
    """Two cards for each seat, and the five that the board will show."""

    holdings: tuple[tuple[Card, ...], ...]
    board: tuple[Card, ...]

    @classmethod
    def shuffled(cls, seats: int, random: Random) -> "Deal":
        cards = tuple(random.sample(DECK, 5 + 2 * seats))
        return cls(
            tuple([cards[first : first + 2] for first in range(5, len(cards), 2)]), cards[:5]
        )
