"""Arrays over the 1,326 holdings."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from everyhand import _core
from everyhand.holdem._cards import DECK, HOLDINGS

# By card, whether each holding does without it.
_LACKS = (np.array(HOLDINGS).T[:, None, :] != np.arange(len(DECK))[:, None]).all(axis=0)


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
