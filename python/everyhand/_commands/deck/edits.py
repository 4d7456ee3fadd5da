"""Every edit of one card, and which of them must give the same odds."""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from everyhand._cards.card import CARDS, JOKER, STONE, Card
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
_SMEARED = {2: 1, 3: 0}
_EVERY_SUIT = -1


class Edit(NamedTuple):
    kind: str
    taken: Card | None
    given: Card | None

    @property
    def growth(self) -> int:
        return (self.given is not None) - (self.taken is not None)


def edits_of(job: Job) -> Iterator[Edit]:
    """New cards are plain, of any rank that the rules allow and any suit that the deck has."""
    own = dict.fromkeys(job.pile)
    suits = {card.suit for card in own if card.suit is not None} or {0, 1, 2, 3}
    lowest = job.rules.rule_set.lowest_rank
    new = [c for c in CARDS if c.suit in suits and not c.wild and (c.rank or 0) >= lowest]
    yield from (Edit("remove", card, None) for card in own)
    yield from (Edit("add", None, card) for card in new)
    yield from (Edit("change", card, into) for card in own for into in new if into != card)
    yield from (Edit("wild", c, Card(f"{c}:wild")) for c in own if c.rank and not c.wild)
    yield from (Edit("stone", card, STONE) for card in own if card != STONE)


class Likeness:
    """Gives edits one key if the category cannot tell their decks apart, to count only one."""

    def __init__(self, job: Job, category: Category) -> None:
        self._category = category
        self._smeared = job.rules.smeared
        self._seen = {card: self._as_seen(card) for card in CARDS[:-2]}
        self._copies = Counter(self._seen.get(card, card) for card in job.pile)

    def _as_seen(self, card: Card) -> tuple[int, int]:
        """The card's rank and suit, each 0 where the category takes no notice of it."""
        rank, suit = card.rank or 0, card.suit or 0
        if self._category in _OF_A_KIND or self._category == Category.STRAIGHT:
            return rank, 0
        if self._smeared:
            suit = _SMEARED.get(suit, suit)
        return 0 if self._category == Category.FLUSH else rank, _EVERY_SUIT if card.wild else suit

    def key(self, edit: Edit) -> Hashable:
        copies = self._copies.copy()
        for card, step in ((edit.taken, -1), (edit.given, 1)):
            if card:
                copies[self._seen.get(card, card)] += step
        unranked = copies.pop(JOKER, 0), copies.pop(STONE, 0)
        if self._category in _OF_A_KIND:
            return unranked, tuple(sorted(filter(None, copies.values())))
        by_suit: dict[int, list[int]] = {_EVERY_SUIT: [0] * 15}
        for seen, number in copies.items():
            if isinstance(seen, tuple) and number:
                by_suit.setdefault(seen[1], [0] * 15)[seen[0]] = number
        wilds = tuple(by_suit.pop(_EVERY_SUIT))
        return unranked, wilds, tuple(sorted(map(tuple, by_suit.values())))
