"""Plays one table of a match with fresh bots, and records their results and faults."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from everyhand._base.errors import InputError, quoted
from everyhand.holdem._commands.match.plan import BLINDS, STACK, MatchPlan, Tournament
from everyhand.holdem._commands.match.user_code import describe_error
from everyhand.holdem._game.betting import Stakes
from everyhand.holdem._game.deal import Deal
from everyhand.holdem._game.game import Game
from everyhand.holdem._game.hand import Hand
from everyhand.holdem._game.history import history
from everyhand.holdem._protocol import Action

_FOLD = Action("fold")


@dataclass(slots=True)
class PlayerStats:
    """Counts of how one bot played."""

    dealt: int = 0
    # Hands in which it called or raised before the flop, and those in which it raised.
    entered: int = 0
    raised: int = 0
    # After the flop. Raises count as bets.
    bets: int = 0
    calls: int = 0
    faults: int = 0
    first_fault: str = ""

    def add(self, later: "PlayerStats") -> None:
        self.dealt += later.dealt
        self.entered += later.entered
        self.raised += later.raised
        self.bets += later.bets
        self.calls += later.calls
        self.faults += later.faults
        self.first_fault = self.first_fault or later.first_fault

    def fault(self, cause: str) -> None:
        self.faults += 1
        self.first_fault = self.first_fault or cause


def _count_moves(hand: Hand, by_seat: Sequence[PlayerStats]) -> None:
    callers, raisers = set(), set()
    for move in hand.moves:
        if move.kind == "call":
            if move.street == "preflop":
                callers.add(move.seat)
            else:
                by_seat[move.seat].calls += 1
        elif move.kind in ("bet", "raise"):
            if move.street == "preflop":
                raisers.add(move.seat)
            else:
                by_seat[move.seat].bets += 1
    for seat in hand.order:
        by_seat[seat].dealt += 1
        if seat in callers or seat in raisers:
            by_seat[seat].entered += 1
        if seat in raisers:
            by_seat[seat].raised += 1


class TableResult(NamedTuple):
    """What happened at one table. Figures are by entrant, wherever each sat."""

    # For each hand.
    gains: list[list[int]]
    histories: list[str]
    stats: list[PlayerStats]


class Dealer:
    """Asks the bots at one table for their actions, and folds for a bot that fails."""

    def __init__(self, plan: MatchPlan, table: int) -> None:
        seating = plan.seating(table)
        self.result = TableResult([], [], [PlayerStats() for _ in seating])
        self._table = table
        self._seats = [seating.index(entrant) for entrant in range(plan.seats)]
        self._bots = [plan.entrants[e].build(plan.bot_random(table, e)) for e in seating]
        self._observers = [getattr(bot, "observe", None) for bot in self._bots]
        self._stats = [self.result.stats[entrant] for entrant in seating]
        self._names = [_player(plan, entrant) for entrant in seating] if plan.keeps_history else []

    def play(self, hand: Hand) -> None:
        while hand.to_act is not None:
            if fault := self._take_turn(hand, hand.to_act):
                self._stats[hand.to_act].fault(fault)
                hand.act(_FOLD)
        for seat in hand.order:
            self._observe(hand, seat)
        _count_moves(hand, self._stats)
        gains, histories, _ = self.result
        gains.append([hand.gains[seat] for seat in self._seats])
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
            return f"it raised {describe_error(error)}"
        try:
            hand.act(action)
        except InputError as error:
            return f"it returned {quoted(action)}, but {error}"
        return None

    def _observe(self, hand: Hand, seat: int) -> None:
        if (observe := self._observers[seat]) is None:
            return
        try:
            observe(hand.view(seat))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self._stats[seat].fault(f"its observe raised {describe_error(error)}")


def _player(plan: MatchPlan, entrant: int) -> str:
    names = [other.name for other in plan.entrants]
    name = names[entrant]
    return name if names.count(name) == 1 else f"{name} #{entrant + 1}"


def play_table(
    plan: MatchPlan, table: int, after_hand: Callable[[], object] = lambda: None
) -> TableResult:
    hands = _game(plan, plan.tournament, table) if plan.tournament else _session(plan, table)
    with _seeded_modules(plan, table):
        dealer = Dealer(plan, table)
        for hand in hands:
            dealer.play(hand)
            after_hand()
    return dealer.result


def _session(plan: MatchPlan, table: int) -> Iterator[Hand]:
    deck = random.Random(plan.deck_seed(table))
    stacks, stakes = (STACK,) * plan.seats, Stakes(*BLINDS, ante=0)
    for deal in range(plan.deals_at(table)):
        yield Hand(Deal.shuffled(plan.seats, deck), stacks, deal % plan.seats, stakes, stacks)


def _game(plan: MatchPlan, rules: Tournament, table: int) -> Iterator[Hand]:
    game = Game(
        plan.seats,
        chips=rules.chips,
        blinds=BLINDS,
        ante=rules.ante,
        rise_every=rules.rise_every,
        seed=plan.deck_seed(table),
    )
    while not game.is_over:
        game.deal()
        yield game._current()


@contextmanager
def _seeded_modules(plan: MatchPlan, table: int) -> Iterator[None]:
    """Makes a user's bot repeatable even if it calls `random.random()` or numpy's."""
    if all(entrant.is_built_in for entrant in plan.entrants):
        yield
        return
    state, numpy_state = random.getstate(), np.random.get_state()
    random.setstate(plan.bot_random(table, None).getstate())
    np.random.seed(plan.bot_random(table, None).getrandbits(32))
    try:
        yield
    finally:
        random.setstate(state)
        np.random.set_state(numpy_state)
