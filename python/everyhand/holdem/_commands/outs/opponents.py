"""What the opponents may hold, and how a hand stands against that on a given board."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from everyhand import _core
from everyhand._base.errors import InputError, quoted
from everyhand.holdem._cards import HOLDINGS
from everyhand.holdem._commands.outs.spot import OutsSpot
from everyhand.holdem._holdings import without
from everyhand.holdem._ranges.range import Range

Floats = NDArray[np.float64]


class Lead(NamedTuple):
    """The chances of having the best hand alone, and of sharing it."""

    ahead: float
    tied: float

    @property
    def standing(self) -> str:
        """Against a range, what holds more often than not."""
        return "ahead" if self.ahead > 0.5 else "tied" if sum(self) > 0.5 else "behind"


class Opposition:
    """The opponents of a spot. Arrays have a column for each holding that some range has."""

    def __init__(self, spot: OutsSpot) -> None:
        self._spot = spot
        ranges = [_weights(source, spot.seen) for source in spot.ranges]
        self._columns = np.flatnonzero(sum(ranges, np.zeros(len(HOLDINGS))))
        self._ranges = [weights[self._columns] for weights in ranges]
        if len(ranges) == 2:
            apart = [self._free(bytes(HOLDINGS[index])) for index in self._columns]
            self._apart = np.array(apart, dtype=np.float64)
        if not self.weights([b""])[0]:
            raise InputError(
                f"the ranges {' and '.join(quoted(str(source)) for source in spot.ranges)} "
                "cannot be dealt together; widen one"
            )

    def weights(self, runouts: Sequence[bytes]) -> list[float]:
        """In proportion to the chance of each: a card is rarer if a range often holds it."""
        if not self._ranges:
            return [1.0] * len(runouts)
        return list(map(float, self._mass(np.array([self._free(new) for new in runouts]))))

    def lead(self, new: bytes) -> Lead:
        """On the board with `new` added, whatever may come after."""
        board = self._spot.board + new
        own = _core.holdem_rank(self._spot.cards + board)
        best_known = max((_core.holdem_rank(hand + board) for hand in self._spot.known), default=0)
        if own < best_known:
            return Lead(0.0, 0.0)
        ahead = level = 1.0
        if self._ranges:
            others, free = _core.holdem_strengths(board)[self._columns], self._free(new)
            below, up_to, total = self._mass(np.array([others < own, others <= own, free]) & free)
            ahead, level = float(below / total), float(up_to / total)
        return Lead(ahead, level - ahead) if own > best_known else Lead(0.0, level)

    def _free(self, cards: bytes) -> NDArray[np.bool_]:
        return without(cards)[self._columns]

    def _mass(self, allowed: NDArray[np.bool_]) -> Floats:
        """For each row, the weight of the deals in which every range has an allowed holding."""
        first = np.where(allowed, self._ranges[0], 0)
        if len(self._ranges) == 2:
            first = np.where(allowed, (first @ self._apart) * self._ranges[1], 0)
        return np.asarray(first.sum(axis=1))


def _weights(source: Range, seen: bytes) -> Floats:
    weights = np.array([source._weights.get(holding, 0.0) for holding in HOLDINGS])
    weights[~without(seen)] = 0
    if not weights.any():
        raise InputError(
            f"every hand in the range {quoted(str(source))} needs a card that is already out; "
            "widen the range"
        )
    return np.asarray(weights / weights.max())
