"""The running winnings of a match of any length, in a bounded number of points."""

from collections.abc import Sequence
from operator import add

_MOST_POINTS = 1_000

# The hands played so far, and the chips that each entrant has won in them.
Point = tuple[int, tuple[int, ...]]


class Curve:
    def __init__(self, seats: int) -> None:
        self.hands = 0
        self.totals = (0,) * seats
        self._kept: list[Point] = [(0, self.totals)]
        self._steps = 0
        self._stride = 1

    def step(self, hands: int, gains: Sequence[int]) -> None:
        self.hands += hands
        self.totals = tuple(map(add, self.totals, gains))
        self._steps += 1
        if self._steps % self._stride == 0:
            self._kept.append((self.hands, self.totals))
            if len(self._kept) > _MOST_POINTS:
                del self._kept[1::2]
                self._stride *= 2

    def points(self) -> tuple[Point, ...]:
        last = [(self.hands, self.totals)] if self._steps % self._stride else []
        return (*self._kept, *last)
