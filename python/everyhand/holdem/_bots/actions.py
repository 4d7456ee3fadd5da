"""Actions that are legal whatever the state of the betting, and a few facts about that state."""

from everyhand.holdem._protocol import Action, SeatView

AGGRESSIVE = ("bet", "raise")
_FOLD, _CHECK, _CALL = Action("fold"), Action("check"), Action("call")


def check_or_fold(view: SeatView) -> Action:
    return _FOLD if view.to_call else _CHECK


def check_or_call(view: SeatView) -> Action:
    return _CALL if view.to_call else _CHECK


def raise_to(view: SeatView, total: float) -> Action:
    """The legal raise nearest to `total`, or a call where no raise is allowed."""
    if view.raises is None:
        return check_or_call(view)
    least, most = view.raises
    return Action("raise", min(max(round(total), least), most))


def raise_by_pot(view: SeatView, share: float) -> Action:
    """A bet or raise of `share` of what the pot would be after a call."""
    return raise_to(view, max(view.bets) + share * (view.pot + view.to_call))


def all_in(view: SeatView) -> Action:
    return raise_to(view, view.bets[view.seat] + view.stacks[view.seat])


def raises_so_far(view: SeatView) -> int:
    """The bets and raises of this street. A blind is neither."""
    return sum(move.kind in AGGRESSIVE and move.street == view.street for move in view.moves)


def dealt_in(view: SeatView) -> int:
    return view.live.count(True) + [move.kind for move in view.moves].count("fold")


def pot_odds(view: SeatView) -> float:
    return view.to_call / (view.to_call + view.pot)
