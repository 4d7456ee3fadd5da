"""Plays one table of a match, with fresh bots."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from everyhand.holdem._commands.match.dealer import Dealer, Sheet
from everyhand.holdem._commands.match.plan import BLINDS, STACK, Plan, Tournament
from everyhand.holdem._game.deal import Deal
from everyhand.holdem._game.game import Game
from everyhand.holdem._game.hand import Hand
from everyhand.holdem._game.stakes import Stakes


def play_table(plan: Plan, table: int, after_hand: Callable[[], object] = lambda: None) -> Sheet:
    hands = _game(plan, plan.tournament, table) if plan.tournament else _session(plan, table)
    with _seeded_modules(plan, table):
        dealer = Dealer(plan, table)
        for hand in hands:
            dealer.play(hand)
            after_hand()
    return dealer.sheet


def _session(plan: Plan, table: int) -> Iterator[Hand]:
    deck = random.Random(plan.deck_seed(table))
    stacks, stakes = (STACK,) * plan.seats, Stakes(*BLINDS, ante=0)
    for deal in range(plan.deals_at(table)):
        yield Hand(Deal.shuffled(plan.seats, deck), stacks, deal % plan.seats, stakes, stacks)


def _game(plan: Plan, rules: Tournament, table: int) -> Iterator[Hand]:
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
def _seeded_modules(plan: Plan, table: int) -> Iterator[None]:
    """Makes a user's bot repeatable even if it calls `random.random()` or numpy's."""
    if all(entrant.is_built_in for entrant in plan.entrants):
        yield
        return
    import numpy as np

    state, numpy_state = random.getstate(), np.random.get_state()
    random.setstate(plan.bot_random(table, None).getstate())
    np.random.seed(plan.bot_random(table, None).getrandbits(32))
    try:
        yield
    finally:
        random.setstate(state)
        np.random.set_state(numpy_state)
