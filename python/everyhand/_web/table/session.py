"""One person's game against bots. The page gets only what that person's `SeatView` holds."""

import threading
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random

from everyhand._base.errors import InputError
from everyhand._base.values import whole_number
from everyhand._web.protocol import StatusError
from everyhand._web.table.log import NAMES, YOU
from everyhand._web.table.record import Record
from everyhand._web.table.replay import Snapshot, snapshots_of
from everyhand.holdem import BOTS, Action, Game, SeatView

CHIPS = 1000
BLINDS = (5, 10)
RISE_EVERY = 10
_HANDS_REMEMBERED = 20
# The first bots compute shared lookup tables. The lock keeps two games from both computing them.
_CREATING_BOTS = threading.Lock()

Report = dict[str, object]


class Session:
    """Each change is a numbered step. A request names its step, so no move is applied twice."""

    def __init__(self, bots: Sequence[str], is_rising: bool) -> None:
        rise_every = RISE_EVERY if is_rising else None
        self._game = Game(1 + len(bots), chips=CHIPS, blinds=BLINDS, rise_every=rise_every)
        with _CREATING_BOTS:
            self._bots = {seat: BOTS[name](Random()) for seat, name in enumerate(bots, YOU + 1)}
        self._setup = {"bots": bots, "rising": is_rising}
        self._lock = threading.Lock()
        self._step = 0
        self._snapshots: list[Snapshot] = []
        self._earlier: deque[object] = deque(maxlen=_HANDS_REMEMBERED)
        self._record = Record()

    def farewell(self) -> Report:
        """How the finished hands went, and their history."""
        with self._lock:
            return {**self._record.report(), "unfinished": self._game.to_act is not None}

    def state(self) -> Report:
        with self._lock:
            return self._report(self._snapshots[-1:])

    def view(self, step: object) -> SeatView:
        with self._at_step(step):
            return self._game.view(YOU)

    def deal(self, step: object) -> Report:
        with self._at_step(step):
            if self._game.to_act is not None:
                raise InputError("the hand is not over; it is your turn")
            if self._ending():
                raise InputError("the game is over; open a new table")
            if self._snapshots:
                self._remember_hand()
            self._game.deal()
            return self._play_bots(seen=0)

    def act(self, step: object, action: Action) -> Report:
        with self._at_step(step):
            self._game.act(action)
            return self._play_bots(seen=len(self._snapshots))

    @contextmanager
    def _at_step(self, step: object) -> Iterator[None]:
        with self._lock:
            if whole_number("step", step, 0, 10**9) != self._step:
                raise StatusError(409, "the game has moved on, perhaps in another tab")
            yield

    def _play_bots(self, seen: int) -> Report:
        """Lets the bots play until it is the person's turn, or the hand is over."""
        game = self._game
        self._step += 1
        while (seat := game.to_act) is not None and seat != YOU:
            game.act(self._bots[seat].act(game.view(seat)))
        if game.to_act is None:
            self._record.add(game)
            for seat, bot in self._bots.items():
                if (view := game.view(seat)).cards and hasattr(bot, "observe"):
                    bot.observe(view)
        self._snapshots = snapshots_of(game.view(YOU))
        return self._report(self._snapshots[seen:])

    def _remember_hand(self) -> None:
        result = " ".join(
            f"{line.text}." for line in self._snapshots[-1].lines if line.kind == "win"
        )
        gain = self._game.view(YOU).gains[YOU]
        self._earlier.appendleft({"hand": self._game.hands, "result": result, "gain": gain})

    def _ending(self) -> str | None:
        if self._game.to_act is None and not self._game.stacks[YOU]:
            return "busted"
        return "won" if self._game.is_over else None

    def _report(self, new: Sequence[Snapshot]) -> Report:
        """`snapshots` are for the page to play in turn, and `log` is what came before them."""
        view = self._game.view(YOU)
        past = self._snapshots[: len(self._snapshots) - len(new)]
        return {
            "setup": self._setup,
            "names": NAMES[: len(view.stacks)],
            "step": self._step,
            "hand": self._game.hands,
            "blinds": [view.small_blind, view.big_blind],
            "earlier": list(self._earlier),
            "log": [line._asdict() for snapshot in past for line in snapshot.lines],
            "snapshots": [snapshot.for_page() for snapshot in new],
            "turn": _turn(view) if view.to_act == YOU else None,
            "gain": view.gains[YOU],
            "ending": self._ending(),
        }


def _turn(view: SeatView) -> object:
    return {
        "call": view.to_call,
        "raises": view.raises,
        "highest": max(view.bets),
        "pot": view.pot,
        "stack": view.stacks[YOU],
        "all_in": view.stacks[YOU] + view.bets[YOU],
    }
