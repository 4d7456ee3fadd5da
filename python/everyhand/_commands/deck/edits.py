"""Every edit of one card, and which of them must give the same odds."""

from collections import Counter
from collections.abc import Hashable, Iterator
from functools import cache
from typing import NamedTuple

from everyhand._cards.card import STONE, Card, Traits, card_of, changed
from everyhand._cards.category import Category
from everyhand._cards.job import Job

KINDS = ("remove", "add", "change", "wild", "stone")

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


class Edit(NamedTuple):
    kind: str
    taken: Card | None
    given: Card | None

    @property
    def growth(self) -> int:
        return (self.given is not None) - (self.taken is not None)


def edits_of(job: Job) -> Iterator[Edit]:
    """New cards are plain, of any rank that the rules allow and any suit that the deck has."""
    own, scheme = dict.fromkeys(job.pile), job.deck._scheme
    present = {card._labels[1] for card in own}
    suits = [suit for suit in scheme.suits if suit in present] or scheme.suits[:4]
    new = [card_of(Traits(rank, suit, scheme=scheme)) for rank in job.ranks for suit in suits]
    ranked = [card for card in own if card.rank is not None and not card.wild]
    yield from (Edit("remove", card, None) for card in own)
    yield from (Edit("add", None, card) for card in new)
    yield from (Edit("change", card, into) for card in own for into in new if into != card)
    yield from (Edit("wild", card, changed(card, modifiers=("wild",))) for card in ranked)
    yield from (Edit("stone", card, STONE) for card in own if card != STONE)


class Likeness:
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
