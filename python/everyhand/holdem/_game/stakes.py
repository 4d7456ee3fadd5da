"""The forced bets, and how they rise."""

from itertools import islice
from typing import NamedTuple

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import is_list, whole_number

MOST_CHIPS = 10**12


class Stakes(NamedTuple):
    small_blind: int
    big_blind: int
    ante: int

    @classmethod
    def of(cls, blinds: object, ante: object) -> "Stakes":
        pair = list(islice(blinds, 3)) if is_list(blinds) else []
        if len(pair) != 2:
            raise InputError(f"blinds are two numbers, such as (5, 10), not {quoted(blinds)}")
        small = whole_number("the small blind", pair[0], 1, MOST_CHIPS)
        big = whole_number("the big blind", pair[1], small, MOST_CHIPS)
        return cls(small, big, whole_number("ante", ante, 0, MOST_CHIPS))

    def risen(self, chips_in_play: int) -> "Stakes":
        """Twice as high, until the small blind alone puts anybody all-in."""
        if self.small_blind >= chips_in_play:
            return self
        return Stakes(2 * self.small_blind, 2 * self.big_blind, 2 * self.ante)
