"""What a seat sees and what it may do: all that passes between the table and a player."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from everyhand._cards.card import Card


class Action(NamedTuple):
    """`Action("fold")`, `Action("check")`, `Action("call")` or `Action("raise", 60)`.

    A call of nothing is a check. A raise, or a first bet, names the seat's total for the street.
    """

    kind: Literal["fold", "check", "call", "raise"]
    to: int = 0


class Move(NamedTuple):
    """Something that a seat did in this hand."""

    seat: int
    street: Literal["preflop", "flop", "turn", "river"]
    kind: Literal["ante", "blind", "fold", "check", "call", "bet", "raise"]
    # The chips that it put in, its total for the street after that, and the pot before.
    paid: int
    to: int
    pot: int
    all_in: bool


# Not a tuple, so that it can gain fields.
@dataclass(frozen=True, slots=True, kw_only=True)
class SeatView:
    """All that one seat may know of a hand. Seats count from 0, and tuples are by seat."""

    seat: int
    cards: tuple[Card, ...]
    board: tuple[Card, ...]
    street: Literal["preflop", "flop", "turn", "river"]
    button: int
    small_blind: int
    big_blind: int
    ante: int
    # The chips that the game began with, those not yet bet, and those bet on this street.
    buy_in: int
    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    # Every chip put in so far, this street's bets included.
    pot: int
    # Who has been dealt in and has not folded.
    live: tuple[bool, ...]
    moves: tuple[Move, ...]
    # Whose turn it is, or None once the hand is over.
    to_act: int | None
    # What a call costs this seat, at most its stack.
    to_call: int
    # The least and the most that it may raise to now, or None if it may not raise.
    raises: tuple[int, int] | None
    # Once the hand is over: the cards shown down, or (), and the chips that each seat gained.
    shown: tuple[tuple[Card, ...], ...]
    gains: tuple[int, ...]


class Bot(Protocol):
    """A player. Its class is called with a seeded `random.Random`, if it takes `random`.

    It never changes seats. If it has a method `observe(view)`, that is called after each hand.
    """

    def act(self, view: SeatView) -> Action: ...
