"""Names the main pot and the side pots, and says who won each. The game has paid them already."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from everyhand import holdem
from everyhand.holdem._game import pots


class Pot(NamedTuple):
    name: str
    chips: int
    # The seats that can win it.
    rivals: list[int]


def paid_in(view: holdem.SeatView) -> list[int]:
    """What each seat has put into a hand that is still on."""
    seats = range(len(view.stacks))
    return [sum(move.paid for move in view.moves if move.seat == seat) for seat in seats]


def pots_of(paid: Sequence[int], live: Collection[int]) -> list[Pot]:
    """From what each seat put in on the streets that are over."""
    found = list(pots.pots(paid, live))
    first = "main pot" if found[1:] else "pot"
    return [Pot("side pot" if at else first, *pot) for at, pot in enumerate(found)]


def awards(named: Sequence[Pot], view: holdem.SeatView) -> Iterator[tuple[list[int], str]]:
    """The winners and their prize in words. Pots that go the same way are told together."""
    for winners, group in groupby(named, lambda pot: _winners(pot, view)):
        won = list(group)
        sides = sum(pot.name == "side pot" for pot in won)
        parts = [] if sides == len(won) else [f"the {won[0].name}"]
        if sides:
            parts.append(f"{sides} side pots" if sides > 1 else "a side pot")
        chips = f"{sum(pot.chips for pot in won):,}"
        yield winners, " and ".join(parts) + (f", {chips} in all" if won[1:] else f" of {chips}")


def _winners(pot: Pot, view: holdem.SeatView) -> list[int]:
    if len(pot.rivals) == 1:
        return pot.rivals
    strengths = {seat: holdem.rank([*view.shown[seat], *view.board]) for seat in pot.rivals}
    return pots.winners(pot.rivals, strengths)
