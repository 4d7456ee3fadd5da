"""The chips of one hand: the forced bets, and the rules of a round of betting."""

from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import is_list, whole_number
from everyhand.holdem._protocol import Action

MOST_CHIPS = 10**12

_KINDS = ("fold", "check", "call", "raise")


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

    def doubled(self, chips_in_play: int) -> "Stakes":
        """Stops rising once the small blind alone puts anybody all-in."""
        if self.small_blind >= chips_in_play:
            return self
        return Stakes(2 * self.small_blind, 2 * self.big_blind, 2 * self.ante)


@cache
def clockwise(seats: int) -> tuple[tuple[int, ...], ...]:
    """For each seat, all the seats clockwise from its left, ending with itself."""
    return tuple((*range(seat + 1, seats), *range(seat + 1)) for seat in range(seats))


class Betting:
    """Lists are by seat. These methods run at every turn, where `min` and `max` would be slow."""

    def __init__(self, stacks: Sequence[int], big_blind: int) -> None:
        self.stacks = list(stacks)
        self.live = [chips > 0 for chips in stacks]
        self.paid = [0] * len(stacks)
        self.pot = 0
        self._big_blind = big_blind
        self._clockwise = clockwise(len(stacks))
        self._clear()

    def _clear(self) -> None:
        self.bets = [0] * len(self.stacks)
        self.highest = 0
        self._full_raise = self._big_blind
        # The highest bet when each seat last acted in this round.
        self._answered: dict[int, int] = {}

    def post(self, seat: int, chips: int) -> int:
        """Puts in `chips`, or all that the seat has, and says how many that was."""
        if chips > self.stacks[seat]:
            chips = self.stacks[seat]
        self.stacks[seat] -= chips
        self.bets[seat] += chips
        self.paid[seat] += chips
        self.pot += chips
        if self.bets[seat] > self.highest:
            self.highest = self.bets[seat]
        return chips

    def bet_to(self, seat: int, total: int) -> int:
        """A check, a call or a raise, made in turn."""
        if total - self.highest > self._full_raise:
            self._full_raise = total - self.highest
        chips = self.post(seat, total - self.bets[seat])
        self._answered[seat] = self.highest
        return chips

    def close_round(self) -> None:
        """Gives back the part of the highest bet that nobody matched."""
        if uncalled := self.highest - sorted(self.bets)[-2]:
            self.post(self.bets.index(self.highest), -uncalled)
        self._clear()

    def to_call(self, seat: int) -> int:
        if not self.live[seat]:
            return 0
        owed, chips = self.highest - self.bets[seat], self.stacks[seat]
        return owed if owed < chips else chips

    def next_after(self, last: int) -> int | None:
        """The next seat that has a bet to answer, or has yet to act and could be called."""
        for seat in self._clockwise[last]:
            if not (self.live[seat] and self.stacks[seat]):
                continue
            if self.bets[seat] < self.highest or (
                seat not in self._answered and self._can_be_called(seat)
            ):
                return seat
        return None

    def raises(self, seat: int) -> tuple[int, int] | None:
        if self.why_no_raise(seat):
            return None
        least, all_in = self.highest + self._full_raise, self.bets[seat] + self.stacks[seat]
        return least if least < all_in else all_in, all_in

    def why_no_raise(self, seat: int) -> str | None:
        if self.bets[seat] + self.stacks[seat] <= self.highest:
            return "a call takes all its chips"
        if seat in self._answered and self.highest - self._answered[seat] < self._full_raise:
            return "an all-in short of a full raise does not reopen the betting"
        if not self._can_be_called(seat):
            return "no opponent has the chips to call more"
        return None

    def _can_be_called(self, seat: int) -> bool:
        """Whether an opponent could put in more than the highest bet."""
        for other in self._clockwise[seat]:
            if self.live[other] and self.stacks[other] + self.bets[other] > self.highest:
                return other != seat
        return False


def total_after(action: object, seat: int, betting: Betting) -> int | None:
    """The bet that a legal action asks for on this street, or None for a fold."""
    if not isinstance(action, Action):
        raise InputError(
            f'an action is an Action, such as Action("call") or Action("raise", 60), '
            f"not {quoted(action)}"
        )
    kind = action.kind
    if not isinstance(kind, str) or kind not in _KINDS:
        raise InputError(
            f"unknown action {quoted(kind)}; choose from {', '.join(_KINDS)} "
            "(a bet or an all-in is a raise)"
        )
    if kind == "fold":
        return None
    if kind == "raise":
        if (raises := betting.raises(seat)) is None:
            raise InputError(f"the seat may not raise: {betting.why_no_raise(seat)}")
        return whole_number("the total of a raise", action.to, *raises)
    if kind == "check" and (owed := betting.to_call(seat)):
        raise InputError(f"the seat may not check with {owed:,} to call; call or fold")
    return betting.highest
