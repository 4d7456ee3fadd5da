"""Counts the edited decks for the usual categories, by their tuned kernels."""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import cache
from math import comb

from everyhand import _core
from everyhand._base.work import Run
from everyhand._cards.card import Card
from everyhand._cards.category import Category
from everyhand._cards.job import Job, JobSpec, Kind
from everyhand._commands.deck.edits import Edit

_OF_A_KIND = {
    Category.HIGH_CARD,
    Category.PAIR,
    Category.TWO_PAIR,
    Category.THREE_OF_A_KIND,
    Category.FULL_HOUSE,
    Category.FOUR_OF_A_KIND,
    Category.FIVE_OF_A_KIND,
}
_SUITLESS = {*_OF_A_KIND, Category.STRAIGHT}
_NONE, _EVERY = -1, -2

# A card's rank and suit, each `_NONE` where it lacks one or the categories ignore it.
_Look = tuple[int, int]


class CategoryOdds:
    def __init__(self, job: Job, categories: Sequence[Category], size: int) -> None:
        self._job, self._categories, self._size = job, categories, size
        # The engine skips the categories that the order leaves out.
        order = bytes(dict.fromkeys([*categories, Category.HIGH_CARD]))
        self._spec = JobSpec.of(job)._replace(order=order)
        self._seen = cache(self._as_seen)
        self._copies = Counter(map(self._seen, job.pile))
        self.notes: list[str] = []

    def look(self, card: Card) -> Hashable:
        return self._seen(card)

    def keys(self, edits: Sequence[Edit]) -> list[Hashable]:
        key, seen = cache(self._key), self._seen
        return [key(tuple(map(seen, edit.taken)), tuple(map(seen, edit.given))) for edit in edits]

    def count(self, edit: Edit, run: Run) -> tuple[int, int]:
        edited = _edited(self._job, self._spec, edit)
        [(best, _)] = _core.count_grouped(edited, [self._size], run)
        return sum(best[each] for each in self._categories), comb(len(edited.deck), self._size)

    def count_together(
        self, edits: Sequence[Edit], limits: tuple[int, int], run: Run
    ) -> list[tuple[int, int]] | None:
        looks: dict[_Look, int] = {}
        number = cache(lambda card: looks.setdefault(self._seen(card), len(looks)))
        deck = list(map(number, self._job.pile))
        numbered = [(tuple(map(number, e.taken)), tuple(map(number, e.given))) for e in edits]
        spec = self._spec._replace(kinds=list(map(self._kind, looks)), deck=deck)
        hits = _core.count_edits(spec, (bytes(self._categories), self._size), numbered, limits, run)
        totals = [comb(len(deck) + edit.growth, self._size) for edit in edits]
        return None if hits is None else list(zip(hits, totals, strict=True))

    def _as_seen(self, card: Card) -> _Look:
        rank, suit, is_wild, is_joker = self._job.kind_of(card)
        if is_joker:
            return _EVERY, _EVERY
        if _SUITLESS.issuperset(self._categories):
            suit, is_wild = None, False
        if rank is None or list(self._categories) == [Category.FLUSH]:
            rank = _NONE
        return rank, _EVERY if is_wild else _NONE if suit is None else suit

    def _kind(self, look: _Look) -> Kind:
        rank, suit = look
        if suit == _EVERY:
            # A wild card must have a rank, even where none is seen.
            return self._spec.ranks - 1 if rank < 0 else rank, None, True, rank == _EVERY
        return None if rank == _NONE else rank, None if suit == _NONE else suit, False, False

    def _key(self, taken: tuple[_Look, ...], given: tuple[_Look, ...]) -> Hashable:
        """The edited deck, without the names of its suits, or of its ranks if none need a run."""
        copies = self._copies.copy()
        copies.subtract(taken)
        copies.update(given)
        others = copies.pop((_EVERY, _EVERY), 0), copies.pop((_NONE, _NONE), 0)
        if _OF_A_KIND.issuperset(self._categories):
            return others, tuple(sorted(filter(None, copies.values())))
        by_suit: dict[int, list[tuple[int, int]]] = {_EVERY: [], _NONE: []}
        for (rank, suit), number in sorted((+copies).items()):
            by_suit.setdefault(suit, []).append((rank, number))
        special = tuple(by_suit.pop(_EVERY)), tuple(by_suit.pop(_NONE))
        return others, special, tuple(sorted(map(tuple, by_suit.values())))


def _edited(job: Job, spec: JobSpec, edit: Edit) -> JobSpec:
    kinds, deck = list(spec.kinds), list(spec.deck)
    for card in edit.taken:
        deck.remove(spec.deck[job.pile.index(card)])
    for card in edit.given:
        deck.append(len(kinds))
        kinds.append(job.kind_of(card))
    return spec._replace(kinds=kinds, deck=deck)
