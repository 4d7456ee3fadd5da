"""The Tarots that edit playing cards, for `deck --improve` and `balatro upgrades`."""

from collections.abc import Sequence
from typing import NamedTuple

from everyhand._cards.card import Card, changed, with_modifier


class Tarot(NamedTuple):
    full_title: str
    # The most cards that it takes.
    most: int
    # What it gives them, if either.
    enhancement: str | None = None
    suit: str | None = None

    @property
    def title(self) -> str:
        return self.full_title.removeprefix("The ")

    @property
    def name(self) -> str:
        return self.title.lower().replace(" ", "_")

    def edited(self, card: Card, ranks: Sequence[str]) -> Card:
        """With its new enhancement, suit or rank. `ranks` are the deck's, from the lowest.

        A card that has no rank or suit to begin with stays as it is.
        """
        rank, suit = card.traits.rank, card.traits.suit
        if self.enhancement and rank:
            return with_modifier(card, self.enhancement)
        if self.suit and suit:
            return changed(card, suit=self.suit)
        if self == STRENGTH and rank:
            return changed(card, rank=ranks[(ranks.index(rank) + 1) % len(ranks)])
        return card


STRENGTH = Tarot("Strength", 2)
# It removes its cards.
HANGED_MAN = Tarot("The Hanged Man", 2)
# It turns one of its cards into a copy of the other.
DEATH = Tarot("Death", 2)
TAROTS = {
    tarot.name: tarot
    for tarot in (
        Tarot("The Magician", 2, enhancement="lucky"),
        Tarot("The Empress", 2, enhancement="mult"),
        Tarot("The Hierophant", 2, enhancement="bonus"),
        Tarot("The Lovers", 1, enhancement="wild"),
        Tarot("The Chariot", 1, enhancement="steel"),
        Tarot("The Devil", 1, enhancement="gold"),
        Tarot("The Tower", 1, enhancement="stone"),
        Tarot("Justice", 1, enhancement="glass"),
        Tarot("The World", 3, suit="s"),
        Tarot("The Sun", 3, suit="h"),
        Tarot("The Star", 3, suit="d"),
        Tarot("The Moon", 3, suit="c"),
        STRENGTH,
        HANGED_MAN,
        DEATH,
    )
}
