"""Every edit of one card."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import NamedTuple

from everyhand._cards.card import STONE, Card, Traits, card_of, changed, with_modifier
from everyhand._cards.job import Job

# In the order in which equally good edits are listed.
KINDS = ("remove", "add", "change", "wild", "stone")


class Edit(NamedTuple):
    kind: str
    taken: tuple[Card, ...] = ()
    given: tuple[Card, ...] = ()

    @property
    def growth(self) -> int:
        return len(self.given) - len(self.taken)


@dataclass(frozen=True)
class Edits:
    """Changes are not listed, since a thousand different cards have a million of them.

    Attributes:
        singles: The edits of every kind but "change".
        own: The cards that may be changed.
        new: The cards that they may become.
        text: Equal for two cards if changing one into the other is no edit.
    """

    singles: Sequence[Edit] = ()
    own: Sequence[Card] = ()
    new: Sequence[Card] = ()
    text: Callable[[Card], str] = str

    def in_hand(self, hand: Sequence[Card]) -> "Edits":
        """Those that take one of these cards."""
        held = set(map(self.text, hand))
        singles = [e for e in self.singles if e.taken and self.text(e.taken[0]) in held]
        own = [card for card in self.own if self.text(card) in held]
        return replace(self, singles=singles, own=own)

    def outcomes(self) -> list[Card]:
        """The cards that some change brings."""
        return [card for card in self.new if self.some_change(self.own, [card])]

    def some_change(self, own: Sequence[Card], new: Sequence[Card]) -> Edit | None:
        """Of one of the first cards into one of the second."""
        pairs = ((card, to) for card in own for to in new if self.text(card) != self.text(to))
        return next((Edit("change", (card,), (to,)) for card, to in pairs), None)


def category_edits(job: Job) -> Edits:
    """The categories see no modifiers or tags, so cards that differ only in those are one."""
    own = list(dict.fromkeys(job.pile))
    wilds = [Edit("wild", (c,), (changed(c, modifiers=("wild",)),)) for c in own if _may_be_wild(c)]
    return _edits(own, _plain_cards(job), str, [*wilds, *_stonings(own)])


def question_edits(job: Job) -> Edits:
    """A question sees all that a card holds, so the deck's own cards may be copied too.

    A deck whose every card has a name, tags or attributes has no use for plain ones.
    """
    own = list({card.full_text: card for card in job.pile}.values())
    is_plain = any(None not in c.labels and not (c.name or c.tags or c.attributes) for c in own)
    copies = [c for c in own if c.full_text != c.short_text or (None in c.labels and c.name)]
    if not is_plain and copies:
        return _edits(own, copies, attrgetter("full_text"), [])
    wilds = (Edit("wild", (c,), (with_modifier(c, "wild"),)) for c in own if _may_be_wild(c))
    # A debuffed card stays tame.
    others = [*(edit for edit in wilds if edit.given[0].wild), *_stonings(own)]
    return _edits(own, [*_plain_cards(job), *copies], attrgetter("full_text"), others)


def _plain_cards(job: Job) -> list[Card]:
    """Of any rank that the rules allow and any suit that the deck has."""
    scheme, present = job.deck.scheme, {card.suit_label for card in job.pile}
    suits = [suit for suit in scheme.suits if suit in present] or scheme.suits[:4]
    return [card_of(Traits(rank, suit, scheme=scheme)) for rank in job.ranks for suit in suits]


def _may_be_wild(card: Card) -> bool:
    return card.rank is not None and not card.wild


def _stonings(own: list[Card]) -> list[Edit]:
    return [Edit("stone", (card,), (STONE,)) for card in own if card != STONE]


def _edits(
    own: list[Card], new: list[Card], text: Callable[[Card], str], others: list[Edit]
) -> Edits:
    removals = (Edit("remove", (card,)) for card in own)
    additions = (Edit("add", (), (card,)) for card in new)
    return Edits([*removals, *additions, *others], own, new, text)
