"""The kinds of decision that an opponent's tendencies are counted by."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from everyhand.holdem._bots.actions import dealt_in
from everyhand.holdem._cards import STREETS
from everyhand.holdem._protocol import Move, SeatView

# The three answers to any situation. A check is a call of nothing, and a bet is a raise.
FOLD, CALL, RAISE = range(3)
ANSWERS = {"fold": FOLD, "check": CALL, "call": CALL, "bet": RAISE, "raise": RAISE}
# Between the classes of price. A bet of half the pot has a price of 1/3, and one of the pot 1/2.
_PRICES = (0.0, 0.29, 0.45, 0.58, 0.75)
# With this many big blinds or fewer, an all-in is the ordinary raise before the flop.
SHORT_STACK = 12
_BOARD_SIZES = {street: size for size, street in STREETS.items()}


class Situation(NamedTuple):
    street: str
    # The bets and raises so far on this street.
    raises: int
    # What a call costs, as a share of the pot.
    price: float
    # How the seat last put in chips by choice, since the flop once there is one; FOLD for not yet.
    last_action: int
    opponents: int
    may_raise: bool


class Decision(NamedTuple):
    seat: int
    situation: Situation
    answer: int
    # For a raise, the class of the price that it sets, or 0 where the size tells nothing.
    size: int


def size_class(price: float) -> int:
    return bisect(_PRICES, price) if price else 0


def board_on(street: str, board: bytes) -> bytes:
    """As much of the board as had been dealt on that street."""
    return board[: _BOARD_SIZES[street]]


def decisions_of(view: SeatView) -> tuple[Decision, ...]:
    return _decisions(view.moves, len(view.live), dealt_in(view))


# Every seat at a table goes over the same hand.
@lru_cache(maxsize=1)
def _decisions(moves: tuple[Move, ...], seats: int, players: int) -> tuple[Decision, ...]:
    return tuple(BettingState(seats, players).follow(moves))


class BettingState:
    """Follows the moves of one hand."""

    def __init__(self, seats: int, players: int) -> None:
        self.street = "preflop"
        self.raises = 0
        self.last_actions = [FOLD] * seats
        self.acted: set[int] = set()
        self._bets = [0] * seats
        self._big_blind = 0
        self._opponents = players - 1
        self._faces_all_in = False

    def follow(self, moves: Sequence[Move]) -> Iterator[Decision]:
        for move in moves:
            self.advance_to(move.street)
            if move.kind in ANSWERS:
                yield self._decide(move)
            else:
                self._bets[move.seat] = move.to
                self._big_blind = max(self._big_blind, move.to)

    def advance_to(self, street: str) -> None:
        if street != self.street:
            if self.street == "preflop":
                self.last_actions = [FOLD] * len(self._bets)
            self.street, self.raises, self.acted = street, 0, set()
            self._bets, self._faces_all_in = [0] * len(self._bets), False

    def _decide(self, move: Move) -> Decision:
        seat, answer, highest = move.seat, ANSWERS[move.kind], max(self._bets)
        owed = move.paid if answer == CALL else highest - self._bets[seat]
        is_capped = move.all_in or (self._faces_all_in and self._opponents == 1)
        situation = Situation(
            self.street,
            self.raises,
            owed / move.pot,
            self.last_actions[seat],
            self._opponents,
            answer == RAISE or not is_capped,
        )
        size = 0
        self._bets[seat] = move.to
        self.acted.add(seat)
        if move.paid:
            self.last_actions[seat] = answer
        if answer == FOLD:
            self._opponents -= 1
        elif answer == RAISE:
            self.raises += 1
            self._faces_all_in = move.all_in
            if not self._is_short_all_in(move):
                size = size_class((move.to - highest) / (move.pot + move.paid))
        return Decision(seat, situation, answer, size)

    def _is_short_all_in(self, move: Move) -> bool:
        return move.all_in and move.street == "preflop" and move.to <= SHORT_STACK * self._big_blind
