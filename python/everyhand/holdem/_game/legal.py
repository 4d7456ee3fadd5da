"""Refuses what a seat may not do, and says why."""

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import whole_number
from everyhand.holdem._game.betting import Betting
from everyhand.holdem._protocol import Action

_KINDS = ("fold", "check", "call", "raise")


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
            raise InputError(f"the seat may not raise: {betting.bar_to_raising(seat)}")
        return whole_number("the total of a raise", action.to, *raises)
    if kind == "check" and (owed := betting.to_call(seat)):
        raise InputError(f"the seat may not check with {owed:,} to call; call or fold")
    return betting.highest
