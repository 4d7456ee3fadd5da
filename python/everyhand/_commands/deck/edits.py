"""Every edit of one card."""

from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import NamedTuple

from everyhand._cards.card import STONE, Card, Traits, card_of, changed, with_modifier
from everyhand._cards.job import Job


class Edit(NamedTuple):
    kind: str
    taken: tuple[Card, ...] = ()
    given: tuple[Card, ...] = ()

    @property
    def growth(self) -> int:
        return len(self.given) - len(self.taken)


def category_edits(job: Job) -> Iterator[Edit]:
    """The categories see no modifiers or tags, so cards that differ only in those are one."""
    own = list(dict.fromkeys(job.pile))
    yield from _exchanges(own, _plain_cards(job), str)
    for card in filter(_may_be_wild, own):
        yield Edit("wild", (card,), (changed(card, modifiers=("wild",)),))
    yield from (Edit("stone", (card,), (STONE,)) for card in own if card != STONE)


def question_edits(job: Job) -> Iterator[Edit]:
    """A question sees all that a card holds, so the deck's own cards may be copied too.

    A deck whose every card has a name, tags or attributes has no use for plain ones.
    """
    own = list({card.full_text: card for card in job.pile}.values())
    is_plain = any(None not in c.labels and not (c.name or c.tags or c.attributes) for c in own)
    copies = [c for c in own if c.full_text != c.short_text or (None in c.labels and c.name)]
    if not is_plain and copies:
        yield from _exchanges(own, copies, attrgetter("full_text"))
        return
    yield from _exchanges(own, [*_plain_cards(job), *copies], attrgetter("full_text"))
    wilds = (Edit("wild", (c,), (with_modifier(c, "wild"),)) for c in own if _may_be_wild(c))
    # A debuffed card stays tame.
    yield from (edit for edit in wilds if edit.given[0].wild)
    yield from (Edit("stone", (card,), (STONE,)) for card in own if card != STONE)


def _plain_cards(job: Job) -> list[Card]:
    """Of any rank that the rules allow and any suit that the deck has."""
    scheme, present = job.deck.scheme, {card.suit_label for card in job.pile}
    suits = [suit for suit in scheme.suits if suit in present] or scheme.suits[:4]
    return [card_of(Traits(rank, suit, scheme=scheme)) for rank in job.ranks for suit in suits]


def _may_be_wild(card: Card) -> bool:
    return card.rank is not None and not card.wild


def _exchanges(own: list[Card], new: list[Card], seen: Callable[[Card], str]) -> Iterator[Edit]:
    yield from (Edit("remove", (card,)) for card in own)
    yield from (Edit("add", (), (card,)) for card in new)
    yield from (Edit("change", (c,), (to,)) for c in own for to in new if seen(to) != seen(c))
