"""The few actions that are worth weighing."""

from everyhand.holdem._bots.actions import check_or_call
from everyhand.holdem._bots.chances import hand_of, places
from everyhand.holdem._bots.own.situations import FOLD, SHORT_STACK, Course
from everyhand.holdem._protocol import Action, SeatView

# As shares of the pot after a call.
_OPENS, _RAISES_OF_LIMPERS, _BETS, _RAISES = (0.5,), (1.0,), (0.4, 0.85), (0.8,)
# A raise that puts in this share of what can be lost leaves no fold, so it is made all-in.
_COMMITTED = 0.65
# Against two, three, and more opponents: the share of starting hands that it thinks about.
_PLAYABLE = (0.55, 0.40, 0.30)


def is_junk(view: SeatView) -> bool:
    """Whether it is asked to pay for a starting hand that is too weak for so many opponents."""
    opponents = view.live.count(True) - 1
    if view.board or opponents == 1 or view.to_call < view.pot / 5:
        return False
    return places()[hand_of(view)] > _PLAYABLE[min(opponents, 4) - 2] and not _is_speculative(view)


def choices(view: SeatView, course: Course, limit: int) -> list[tuple[Action, int]]:
    """Each comes with the total that it brings our bet to. Nobody can match more than `limit`."""
    stay = [(check_or_call(view), view.bets[view.seat] + view.to_call)]
    if view.raises is None:
        return stay
    (least, most), highest, pot = view.raises, max(view.bets), view.pot + view.to_call
    all_in = (Action("raise", most), limit)
    is_unopened = not view.board and all(stance == FOLD for stance in course.stances)
    if not view.board and limit <= SHORT_STACK * view.big_blind:
        return [all_in] if is_unopened and view.to_call else [*stay, all_in]
    if is_unopened and view.to_call and view.live.count(True) > 2:
        stay = []

    if course.raises:
        sizes: tuple[float, ...] = _RAISES
    else:
        sizes = _BETS if view.board else _OPENS if is_unopened else _RAISES_OF_LIMPERS
    totals = sorted({max(highest + round(size * pot), least) for size in sizes})
    spent = sum(move.paid for move in view.moves if move.seat == view.seat) - view.bets[view.seat]
    raises = [
        (Action("raise", total), total)
        for total in totals
        if spent + total < _COMMITTED * (spent + limit)
    ]
    return stay + raises + ([all_in] if len(raises) < len(totals) else [])


def _is_speculative(view: SeatView) -> bool:
    hand = hand_of(view)
    return hand[0] == hand[1] or hand in ("T9s", "98s", "87s", "76s", "65s")
