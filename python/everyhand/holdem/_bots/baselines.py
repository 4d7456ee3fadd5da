"""Two bots that never look at their cards."""

from random import Random

from everyhand.holdem._bots.actions import check_or_call, check_or_fold, raise_by_pot
from everyhand.holdem._protocol import Action, SeatView


class Caller:
    """Checks or calls, whatever it holds."""

    def __init__(self, random: Random) -> None:
        pass

    def act(self, view: SeatView) -> Action:
        return check_or_call(view)


class RandomBot:
    """Folds, calls or raises at random."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def act(self, view: SeatView) -> Action:
        choice = ("fold", "call", "raise")[int(3 * self._random.random())]
        if choice == "raise":
            return raise_by_pot(view, self._random.random())
        return check_or_call(view) if choice == "call" else check_or_fold(view)
