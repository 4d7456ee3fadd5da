"""Chooses between builds, and so between orders of the jokers, on a few sample hands."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from everyhand import _core
from everyhand._base.errors import Fix
from everyhand._base.notes import Note, NoteKind
from everyhand._base.work import Progress, Run
from everyhand._cards.card import Card
from everyhand.balatro._build import Build, CardSpec, specs
from everyhand.balatro._position import Position

_HANDS = 24
# The first few hands each propose the order that is best for them.
_PROPOSING = 6
# The most orders that one hand tries.
_ORDERS = 200
# For the orders of one hand, where luck makes them slow.
_SECONDS = 0.02
_WORTH_A_NOTE = 1.05


class SampleHands:
    def __init__(self, deck: Sequence[Card], size: int, progress: Progress | None) -> None:
        """`progress` only ever hears 0, but can stop work that a very lucky build makes long."""
        cards, random = specs(deck), Random(0)
        self._run = Run.of(1, progress=progress).part(0, 0)
        self._pile = max(0, len(cards) - size)
        # `random()` is the one method whose stream Python promises to keep.
        self._hands = [sorted(cards, key=lambda _: random.random())[:size] for _ in range(_HANDS)]

    def _best(self, build: Build, hand: Sequence[CardSpec], orders: int) -> _core.BalatroPlay:
        if self._run.progress:
            self._run.progress(0)
        limits = orders, _SECONDS, 0
        [play], _ = _core.balatro_best(build, hand, None, self._pile, 1, limits, self._run)
        return play

    def total(self, build: Build) -> float:
        return sum(self._best(build, hand, 1).score for hand in self._hands)

    def orders(self, build: Build) -> Iterable[Build]:
        """The build, and others with its jokers in an order that may be better."""
        found = (self._best(build, hand, _ORDERS).jokers for hand in self._hands[:_PROPOSING])
        reordered = (
            replace(build, jokers=tuple(build.jokers[s] for s in order)) for order in found
        )
        return dict.fromkeys([build, *reordered])


def with_best_order(
    position: Position, size: int, progress: Progress | None, *, reorder: bool
) -> Position:
    """With the jokers in their best order for all hands, or else with a note that offers it."""
    build = position.build
    if len(build.jokers) < 2 or build.boss == "final_acorn":
        return position
    sample = SampleHands(position.deck.cards, size, progress)
    if len(orders := list(sample.orders(build))) == 1:
        return position
    totals = list(map(sample.total, orders))
    best = orders[totals.index(max(totals))]
    names = ", ".join(joker.name for joker in best.jokers)
    if reorder and best != build:
        note = Note(f"Put the jokers in this order: {names}.", NoteKind.ADVICE)
        return replace(position, build=best).with_note(note)
    if max(totals) > _WORTH_A_NOTE * totals[0] > 0:
        gain = f"about {max(totals) / totals[0] - 1:.0%} more"
        fact = f"In the order {names}, the jokers would score {gain}"
        return position.with_note(Note(fact, NoteKind.ADVICE, Fix("{} uses it", "reorder-jokers")))
    return position
