"""The lines of the action log."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from everyhand.holdem import Move

YOU = 0
# By seat. Several bots may be of one kind, so each has its own name.
NAMES = ("You", "Ada", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gus", "Hana", "Ivo")

_MOVE_WORDS = {
    "blind": ("post", "a blind of {paid:,}"),
    "fold": ("fold", ""),
    "check": ("check", ""),
    "call": ("call", "{paid:,}"),
    "bet": ("bet", "{to:,}"),
    "raise": ("raise", "to {to:,}"),
}


class Line(NamedTuple):
    kind: Literal["street", "move", "own", "win"]
    text: str
    cards: Sequence[str] = ()


def _clause(seats: Sequence[int], verb: str, rest: str) -> str:
    """Such as "Ada wins the pot", or "You, Ada and Ben split the pot"."""
    *others, last = (NAMES[seat] for seat in sorted(seats))
    subject = f"{', '.join(others)} and {last}" if others else last
    ending = "" if others or YOU in seats else "s"
    return f"{subject} {verb}{ending} {rest}".rstrip()


def seat_line(seat: int, verb: str, rest: str, cards: Sequence[str] = ()) -> Line:
    return Line("own" if seat == YOU else "move", _clause([seat], verb, rest), cards)


def win_line(winners: Sequence[int], prize: str, hand_name: str | None) -> Line:
    reason = f": {hand_name.lower()}" if hand_name else ""
    return Line("win", _clause(winners, "split" if winners[1:] else "win", prize + reason))


def bust_line(seats: Sequence[int]) -> Line:
    return Line("move", _clause(seats, "run", "out of chips"))


def move_line(move: Move) -> Line:
    verb, rest = _MOVE_WORDS[move.kind]
    text = rest.format(paid=move.paid, to=move.to)
    return seat_line(move.seat, verb, f"{text}, all-in" if move.all_in else text)
