"""Arrays over the 1,326 holdings, and how one hand ranks among them on a board."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from everyhand import _core
from everyhand.holdem._cards import DECK, HOLDINGS
from everyhand.holdem._naming import GRADES

# By card, whether each holding lacks it.
_LACKS = (np.array(HOLDINGS).T[:, None, :] != np.arange(len(DECK))[:, None]).all(axis=0)

# The least strength of each grade after the nuts.
_FLOORS = (0.95, 0.75, 0.60, 0.45, 0.25, 0.0)


def index_of(cards: bytes) -> int:
    """The place of two cards among the holdings."""
    high = max(cards)
    return high * (high - 1) // 2 + min(cards)


def without(cards: bytes) -> NDArray[np.bool_]:
    """Which holdings use none of the cards."""
    return np.asarray(_LACKS[list(cards)].all(axis=0))


# Every seat at a table asks about the same few boards.
@lru_cache(maxsize=64)
def strengths_on(board: bytes) -> NDArray[np.uint16]:
    """The strength of each holding, and 0 for those that the board rules out."""
    strengths = _core.holdem_strengths(board)
    strengths.flags.writeable = False
    return strengths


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
