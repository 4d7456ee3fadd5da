"""Grades a hand against every other holding that the board allows."""

from typing import NamedTuple

import numpy as np

from everyhand.holdem._commands.hand.holdings import index_of, strengths_on, without

GRADES = ("nuts", "excellent", "very good", "good", "playable", "bad", "terrible")
# Those below the nuts that are likely to be ahead.
STRONG = GRADES[1:3]
# The least strength of each grade after the nuts.
_FLOORS = (0.95, 0.75, 0.60, 0.45, 0.25, 0.0)


class Standing(NamedTuple):
    """How many of the holdings that an opponent could have are worse, equal and better."""

    worse: int
    tied: int
    better: int

    @classmethod
    def of(cls, cards: bytes, board: bytes) -> "Standing":
        strengths = strengths_on(board)
        own, others = strengths[index_of(cards)], strengths[without(cards + board)]
        worse, better = int(np.count_nonzero(others < own)), int(np.count_nonzero(others > own))
        return cls(worse, len(others) - worse - better, better)

    @property
    def strength(self) -> float:
        """The share that the hand beats, with a tie as half."""
        return (self.worse + self.tied / 2) / sum(self)

    @property
    def grade(self) -> str:
        if not self.better:
            return GRADES[0]
        strength = self.strength
        return GRADES[1 + sum(strength < floor for floor in _FLOORS)]


def grade(cards: bytes, board: bytes) -> str:
    """One of `GRADES`, for two cards on a board of three to five."""
    return Standing.of(cards, board).grade
