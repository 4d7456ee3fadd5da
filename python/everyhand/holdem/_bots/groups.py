"""The player of Ottosson (2006), on the starting-hand groups of Sklansky and Malmuth."""

from random import Random

from everyhand.holdem._bots.actions import (
    all_in,
    check_or_call,
    check_or_fold,
    raise_by_pot,
    raises_so_far,
)
from everyhand.holdem._bots.chances import hand_of
from everyhand.holdem._cards import codes
from everyhand.holdem._holdings import grade
from everyhand.holdem._preflop import sklansky_group
from everyhand.holdem._protocol import Action, SeatView

_SEVERAL_RAISES = 3
# As a share of the pot.
_SIZE = 0.75
# A call must cost less than this share of the stack.
_CALL_LIMITS = {"very good": 1.0, "good": 0.5, "playable": 0.25}


class Groups:
    """Follows Sklansky's groups before the flop, and the grade of its hand after it."""

    def __init__(self, random: Random) -> None:
        pass

    def act(self, view: SeatView) -> Action:
        if view.board:
            return _by_grade(view, grade(codes(view.cards), codes(view.board)))
        return _by_group(view, sklansky_group(hand_of(view)))


def _by_group(view: SeatView, group: int | None) -> Action:
    if group is None or (group >= 5 and _faces_all_in(view)):
        return check_or_fold(view)
    if group >= 3:
        return check_or_call(view)
    return all_in(view) if raises_so_far(view) >= _SEVERAL_RAISES else raise_by_pot(view, _SIZE)


def _by_grade(view: SeatView, grade: str) -> Action:
    if grade in ("nuts", "excellent") or (grade == "very good" and not view.to_call):
        return raise_by_pot(view, _SIZE)
    limit = _CALL_LIMITS.get(grade, 0) * view.stacks[view.seat]
    return check_or_call(view) if view.to_call < limit else check_or_fold(view)


def _faces_all_in(view: SeatView) -> bool:
    """Whether a call takes its whole stack, or the raise to be called was an all-in."""
    raises = [move for move in view.moves if move.kind == "raise"]
    return view.to_call >= view.stacks[view.seat] or (bool(raises) and raises[-1].all_in)
