"""Names the main pot and the side pots, and says who won each. The game has paid them already."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from everyhand import holdem
from everyhand._web.table.words import Line, clause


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
    caps = sorted({paid[seat] for seat in live} - {0})
    names = ["main pot", *(f"side pot {number}" for number in range(1, len(caps)))]
    names = {0: [], 1: ["pot"], 2: ["main pot", "side pot"]}.get(len(caps), names)
    totals = [sum(min(chips, cap) for chips in paid) for cap in (0, *caps)]
    return [
        Pot(name, totals[index + 1] - totals[index], [seat for seat in live if paid[seat] >= cap])
        for index, (name, cap) in enumerate(zip(names, caps, strict=True))
    ]


def winners_of(pot: Pot, view: holdem.SeatView) -> list[int]:
    if len(pot.rivals) == 1:
        return pot.rivals
    strengths = {seat: holdem.rank([*view.shown[seat], *view.board]) for seat in pot.rivals}
    return [seat for seat in pot.rivals if strengths[seat] == max(strengths.values())]


def award_line(pot: Pot, winners: Sequence[int], hand_name: str | None) -> Line:
    article = "" if pot.name[-1].isdigit() else "the "
    prize = f"{article}{pot.name} of {pot.chips:,}"
    reason = f": {hand_name.lower()}" if hand_name else ""
    return Line("win", clause(winners, "split" if winners[1:] else "win", prize + reason))
