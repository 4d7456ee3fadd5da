"""Runs hands for the bots at one table, and stands between them and the rules."""

from typing import NamedTuple

from everyhand._base.errors import InputError, quoted
from everyhand.holdem._commands.match.causes import cause_of
from everyhand.holdem._commands.match.conduct import Conduct, count_moves
from everyhand.holdem._commands.match.plan import Plan
from everyhand.holdem._game.hand import Hand
from everyhand.holdem._game.history import history
from everyhand.holdem._protocol import Action

_FOLD = Action("fold")


class Sheet(NamedTuple):
    """What happened at one table. Figures are by entrant, wherever each sat."""

    # For each hand.
    gains: list[list[int]]
    histories: list[str]
    conduct: list[Conduct]


class Dealer:
    def __init__(self, plan: Plan, table: int) -> None:
        seating = plan.seating(table)
        self.sheet = Sheet([], [], [Conduct() for _ in seating])
        self._table = table
        self._chairs = [seating.index(entrant) for entrant in range(plan.seats)]
        self._bots = [plan.entrants[e].build(plan.bot_random(table, e)) for e in seating]
        self._observers = [getattr(bot, "observe", None) for bot in self._bots]
        self._conduct = [self.sheet.conduct[entrant] for entrant in seating]
        self._names = [_player(plan, entrant) for entrant in seating] if plan.keeps_history else []

    def play(self, hand: Hand) -> None:
        while hand.to_act is not None:
            if fault := self._take_turn(hand, hand.to_act):
                self._conduct[hand.to_act].fault(fault)
                hand.act(_FOLD)
        for seat in hand.order:
            self._show_end(hand, seat)
        count_moves(hand, self._conduct)
        gains, histories, _ = self.sheet
        gains.append([hand.gains[chair] for chair in self._chairs])
        if self._names:
            histories.append(history(hand, len(gains), self._table + 1, self._names))

    def _take_turn(self, hand: Hand, seat: int) -> str | None:
        """Plays the bot's action, or says why there is none to play."""
        view = hand.view(seat)
        try:
            action = self._bots[seat].act(view)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            return f"it raised {cause_of(error)}"
        try:
            hand.act(action)
        except InputError as error:
            return f"it returned {quoted(action)}, but {error}"
        return None

    def _show_end(self, hand: Hand, seat: int) -> None:
        if (observe := self._observers[seat]) is None:
            return
        try:
            observe(hand.view(seat))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self._conduct[seat].fault(f"its observe raised {cause_of(error)}")


def _player(plan: Plan, entrant: int) -> str:
    names = [other.name for other in plan.entrants]
    name = names[entrant]
    return name if names.count(name) == 1 else f"{name} #{entrant + 1}"
