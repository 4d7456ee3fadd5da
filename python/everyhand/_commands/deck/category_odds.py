"""Counts the edited decks for the usual categories, by their tuned kernels."""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import cache
from math import comb

from everyhand import _core
from everyhand._base.work import Run
from everyhand._cards.card import Card
from everyhand._cards.category import Category
from everyhand._cards.job import Job, JobSpec
from everyhand._commands.deck.edits import Edit, category_edits

_OF_A_KIND = {
    Category.HIGH_CARD,
    Category.PAIR,
    Category.TWO_PAIR,
    Category.THREE_OF_A_KIND,
    Category.FULL_HOUSE,
    Category.FOUR_OF_A_KIND,
    Category.FIVE_OF_A_KIND,
}
_NONE, _EVERY = -1, -2


class CategoryOdds:
    def __init__(self, job: Job, categories: Sequence[Category], size: int) -> None:
        self._job, self._categories, self._size = job, categories, size
        # The engine skips the categories that the order leaves out.
        order = bytes(dict.fromkeys([*categories, Category.HIGH_CARD]))
        self._spec = JobSpec.of(job)._replace(order=order)
        self.edits = list(category_edits(job))
        self.notes: list[str] = []

    def keys(self, edits: Sequence[Edit]) -> list[Hashable]:
        # A straight flush sees all that any category does.
        seeing = Category.STRAIGHT_FLUSH if self._categories[1:] else self._categories[0]
        return list(map(_Likeness(self._job, seeing).key, edits))

    def count(self, edit: Edit, run: Run) -> tuple[int, int]:
        edited = _edited(self._job, self._spec, edit)
        [(best, _)] = _core.count_grouped(edited, [self._size], run)
        return sum(best[each] for each in self._categories), comb(len(edited.deck), self._size)


class _Likeness:
    """Gives edits one key if the category cannot tell their decks apart, to count only one."""

    def __init__(self, job: Job, category: Category) -> None:
        self._job, self._category = job, category
        self._seen = cache(self._as_seen)
        self._copies = Counter(map(self._seen, job.pile))

    def _as_seen(self, card: Card) -> tuple[int, int]:
        """The card's rank and suit, each `_NONE` where it lacks one or the category ignores it."""
        rank, suit, is_wild, is_joker = self._job.kind_of(card)
        if is_joker:
            return _EVERY, _EVERY
        if self._category in _OF_A_KIND or self._category == Category.STRAIGHT:
            suit, is_wild = None, False
        if rank is None or self._category == Category.FLUSH:
            rank = _NONE
        return rank, _EVERY if is_wild else _NONE if suit is None else suit

    def key(self, edit: Edit) -> Hashable:
        copies = self._copies.copy()
        for card, step in ((edit.taken, -1), (edit.given, 1)):
            if card:
                copies[self._seen(card)] += step
        others = copies.pop((_EVERY, _EVERY), 0), copies.pop((_NONE, _NONE), 0)
        if self._category in _OF_A_KIND:
            return others, tuple(sorted(filter(None, copies.values())))
        by_suit: dict[int, list[tuple[int, int]]] = {_EVERY: [], _NONE: []}
        for (rank, suit), number in sorted((+copies).items()):
            by_suit.setdefault(suit, []).append((rank, number))
        special = tuple(by_suit.pop(_EVERY)), tuple(by_suit.pop(_NONE))
        return others, special, tuple(sorted(map(tuple, by_suit.values())))


def _edited(job: Job, spec: JobSpec, edit: Edit) -> JobSpec:
    kinds, deck = list(spec.kinds), list(spec.deck)
    if edit.taken:
        del deck[job.pile.index(edit.taken)]
    if edit.given:
        deck.append(len(kinds))
        kinds.append(job.kind_of(edit.given))
    return spec._replace(kinds=kinds, deck=deck)
